/* The verdict on a shortlist: a greedy regression, in which a guess must beat the task's own
 * inputs. */
#include <math.h>
#include <string.h>

#include "discover/audition/search.h"

#define CHANCE_MARGIN 0.5F /* in z, over the best that so many tests give by luck */
#define PLAIN_MARGIN 1.1F  /* as a factor on z, over what the task has by itself */
#define PLAIN_LEAD 1.5F    /* the same as a difference */
#define LEAST_OF_BEST 0.6F /* as a factor on the best winner's z; fainter ones only distract */

enum { MOST_STEPS = 16 };

/* The best that the task could do without the guess. */
typedef struct {
    Explained fit;
    BatchBits column[RECALL_BATCHES];
} Rival;

static Explained consider(Search *search, Rival *rival, const BatchBits *values, int partner)
{
    BatchBits column[RECALL_BATCHES];
    search_pair(search, values, partner, column);
    const Explained fit = residual_fit(&search->residual, column);
    if (fit.z > rival->fit.z) {
        rival->fit = fit;
        memcpy(rival->column, column, (size_t)search->batches * sizeof *column);
    }
    return fit;
}

/* A shape must be needed as a whole, and not just for some XOR of its inputs that it resembles. */
static void consider_terms(Search *search, Rival *rival, const Guess *guess)
{
    const int inputs = guess->pattern->inputs;
    const bool is_xor = guess->pattern->store.count == inputs + 1 &&
                        guess->pattern->store.fragments[inputs].op == OP_XOR;
    int places[PATTERN_LEAVES];
    guess_places(guess, places);
    for (int term = 1; term < (1 << inputs) - is_xor; term++) {
        BatchBits column[RECALL_BATCHES];
        memset(column, 0, (size_t)search->batches * sizeof *column);
        for (int i = 0; i < inputs; i++)
            search_pair(search, column, term >> i & 1 ? places[i] : NO_PARTNER, column);
        consider(search, rival, column, guess->partner);
    }
}

static const BatchBits *best_input(Search *search, int partner)
{
    return search_column(search, search_best_player(search, 0, search->first_own, partner));
}

/* Returns the fit of the best plain input. */
static Explained find_rival(Search *search, const Guess *guess, Rival *rival)
{
    rival->fit = (Explained){0};
    const Explained plain = consider(search, rival, best_input(search, NO_PARTNER), NO_PARTNER);
    if (guess->pattern && guess->pattern->small && guess->pattern->inputs > 2)
        consider_terms(search, rival, guess);
    if (guess->partner == NO_PARTNER)
        return plain;
    consider(search, rival, search_column(search, guess->partner), NO_PARTNER);
    if (search->players[guess->partner].role != PLAYER_CANDIDATE)
        consider(search, rival, best_input(search, guess->partner), guess->partner);
    return plain;
}

static CandidateKind kind_of(const Search *search, const Guess *guess)
{
    return guess->pattern ? CANDIDATE_SHAPE : search->players[guess->player].cf.kind;
}

/* What is simpler, or was tried sooner, wins a near tie. */
static float merit(const Search *search, const Guess *guess)
{
    return guess->fit.z * (1 - 0.01F * (float)kind_of(search, guess)) /
           (guess->partner == NO_PARTNER ? 1 : PLAIN_MARGIN);
}

/* Drops those that chance could explain, and returns the best of the rest, or NULL. */
static Guess *sift(Search *search, float bar)
{
    Guess *best = NULL;
    for (int i = 0; i < search->shortlisted; i++) {
        Guess *guess = &search->shortlist[i];
        guess->fit =
            guess->fit.z < bar ? guess->fit : residual_fit(&search->residual, guess->column);
        if (guess->fit.z >= bar && (!best || merit(search, guess) > merit(search, best)))
            best = guess;
    }
    return best;
}

void search_judge(Search *search)
{
    const float bar = sqrtf(2 * logf((float)search->tests + 100)) + CHANCE_MARGIN;
    Guess *best = NULL;
    for (int step = 0;
         step < MOST_STEPS && (best = sift(search, larger(bar, LEAST_OF_BEST * search->strongest)));
         step++) {
        Rival rival;
        const Explained plain = find_rival(search, best, &rival);
        /* Among so many shapes and CFs, some always fit what is left by the easy things. */
        const bool guessed = kind_of(search, best) >= CANDIDATE_LISTED;
        const float needed = guessed ? larger(rival.fit.z, search->easiest) : rival.fit.z;
        if (best->fit.z > larger(PLAIN_MARGIN * needed, guessed ? needed + PLAIN_LEAD : 0)) {
            search_crown(search, best, plain);
            residual_remove(&search->residual, best->column);
        } else if (guessed) {
            best->fit.z = 0;
        } else {
            search->easiest = larger(search->easiest, rival.fit.z);
            residual_remove(&search->residual, rival.column);
        }
    }
    search->shortlisted = 0;
}
