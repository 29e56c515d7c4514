/* The glance: one popcount for each guess and each 64 examples, on as many as the budget allows. */
#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "discover/audition/search.h"

#define GLANCE_Z 3.0F    /* earns a close look */
#define SHORTLIST_Z 3.5F /* of the close look */

/* How the budget is shared. */
#define FOR_CANDIDATES 0.15
#define FOR_SLIDES 0.15
#define FOR_SHAPES_ALONE 0.35
#define FOR_SHAPES_WITH_WINNERS 0.35
#define FOR_SHAPES_WITH_ANSWERS 0.15

enum { MOST_SHAPES = 4, WINNERS_PER_SHAPE = 2, CLIMBS = 2, SPLIT_COST = 12, CALL_COST = 2 };

/* The mistakes as seen through a partner, on the newest `batches`. */
typedef struct {
    int partner, batches;
    int drawn;
    int margin; /* from an even split of twice the count, which earns a close look */
    BatchBits target[RECALL_BATCHES];
} Glance;

static void glance_init(Glance *glance, const Search *search, int partner, int batches)
{
    const Residual *residual = &search->residual;
    glance->partner = partner;
    glance->batches = batches;
    glance->drawn = residual->drawn_within[batches];
    /* The shorter the glance, the dearer a close look is beside it. */
    const float z = GLANCE_Z + 0.2F * (float)ilogb((double)search->batches / batches);
    glance->margin = 1 + (int)(z * sqrtf((float)glance->drawn));
    for (int b = 0; b < batches; b++)
        glance->target[b] =
            partner == NO_PARTNER
                ? residual->positive[b]
                : batch_xor(residual->positive[b],
                            batch_and(residual->drawn[b], search_column(search, partner)[b]));
}

static int lean(const Glance *glance, int count)
{
    return abs(2 * count - glance->drawn);
}

static int batches_for(double budget, double tests, int least, int most)
{
    return (int)max_double(min_int(least, most), min_double(most, budget / max_double(1, tests)));
}

/* A large answer faintly resembles all sorts of things, and an XOR of two inputs mends many. */
static float least_share(const Pattern *pattern)
{
    if (pattern && pattern->inputs == 2)
        return 0.25F;
    return pattern && !pattern->small ? 0.1F : 0;
}

/* Returns its z. */
static float look_closely(Search *search, Guess guess)
{
    int places[PATTERN_LEAVES];
    if (guess.pattern)
        guess_places(&guess, places);
    BatchBits column[RECALL_BATCHES];
    search_pair(search,
                guess.pattern
                    ? pattern_values(guess.pattern, search_columns(search, 0, search->first_own),
                                     places, search->batches, search->scratch)
                    : search_column(search, guess.player),
                guess.partner, column);
    guess.fit = residual_fit(&search->residual, column);
    if (guess.fit.z < SHORTLIST_Z || guess.fit.share < least_share(guess.pattern))
        return guess.fit.z;
    Guess *weakest = search->shortlist;
    for (Guess *other = search->shortlist; other < search->shortlist + search->shortlisted;
         other++) {
        if (other->fit.z == guess.fit.z && other->fit.share == guess.fit.share)
            return guess.fit.z; /* the same function, spelled another way */
        weakest = other->fit.z < weakest->fit.z ? other : weakest;
    }
    if (search->shortlisted < SHORTLIST)
        weakest = &search->shortlist[search->shortlisted++];
    else if (weakest->fit.z >= guess.fit.z)
        return guess.fit.z;
    guess.column = memcpy(weakest->column, column, (size_t)search->batches * sizeof *column);
    *weakest = guess;
    return guess.fit.z;
}

static void count_columns(Search *search, const Glance *glance, Columns columns)
{
    columns_count(columns, glance->target, search->residual.drawn, glance->batches, search->counts);
}

static int leaning_most(const Search *search, const Glance *glance, int count)
{
    int best = 0;
    for (int i = 1; i < count; i++)
        if (lean(glance, search->counts[i]) > lean(glance, search->counts[best]))
            best = i;
    return best;
}

int search_best_player(Search *search, int first, int end, int partner)
{
    Glance glance;
    glance_init(&glance, search, partner, search->batches);
    count_columns(search, &glance, search_columns(search, first, end));
    return first + leaning_most(search, &glance, end - first);
}

static void screen_candidates_with(Search *search, int partner, int batches)
{
    /* With the task's own help, any stray CF of another's list can be made to fit. */
    const bool own = partner != NO_PARTNER && partner < search->first_candidate;
    const Columns columns = search_columns(search, search->first_candidate,
                                           own ? search->first_listed : search->first_winner);
    Glance glance;
    glance_init(&glance, search, partner, batches);
    count_columns(search, &glance, columns);
    search->tests += columns.count;
    const int best = leaning_most(search, &glance, columns.count);
    for (int i = 0; i < columns.count; i++)
        if ((partner == NO_PARTNER || i == best) &&
            lean(&glance, search->counts[i]) >= glance.margin)
            look_closely(search,
                         (Guess){.player = search->first_candidate + i, .partner = partner});
}

static void screen_candidates(Search *search, double budget)
{
    const int candidates = search->first_winner - search->first_candidate;
    if (candidates == 0)
        return;
    const int partners = search->player_count - (search->first_winner - search->first_listed);
    const int batches = batches_for(budget, (double)candidates * partners, 2, search->batches);
    const float chance = (float)(budget / ((double)candidates * partners * batches));
    screen_candidates_with(search, NO_PARTNER, search->batches);
    for (int partner = 0; partner < search->player_count; partner++)
        if ((partner < search->first_listed || partner >= search->first_winner) &&
            random_chance(&search->random, 4 * chance))
            screen_candidates_with(search, partner, batches);
}

/* An XOR of two inputs is within any task's own reach, so it counts only beside others' knowledge.
 */
static bool may_pair(const Search *search, const Pattern *pattern, int partner)
{
    if (partner == NO_PARTNER)
        return pattern->inputs > 2;
    return partner >= search->first_winner ||
           (partner >= search->first_candidate && partner < search->first_listed);
}

static void screen_slides_of(Search *search, const Pattern *pattern, double budget)
{
    const Columns inputs = search_columns(search, 0, search->first_own);
    const int offsets = inputs.count - pattern_span(pattern) + 1;
    const int partners =
        search->player_count - search->first_own - (search->first_winner - search->first_listed);
    const double cost = (double)offsets * (2 * pattern->leaves + partners);
    if (offsets <= 0 || !random_chance(&search->random, (float)(8 * budget / cost)))
        return;
    const int batches = batches_for(budget, cost, 1, min_int(SLID_BATCHES, search->batches));
    Guess guess = {.pattern = pattern};
    for (guess.offset = 0; guess.offset < offsets; guess.offset++) {
        int places[PATTERN_LEAVES];
        guess_places(&guess, places);
        memcpy(&search->slid[guess.offset * batches],
               pattern_values(pattern, inputs, places, batches, search->scratch),
               (size_t)batches * sizeof *search->slid);
    }
    for (guess.partner = NO_PARTNER; guess.partner < search->player_count; guess.partner++) {
        if (!may_pair(search, pattern, guess.partner))
            continue;
        Glance glance;
        glance_init(&glance, search, guess.partner, batches);
        count_columns(search, &glance, (Columns){search->slid, offsets, batches});
        search->tests += offsets;
        const int best = leaning_most(search, &glance, offsets);
        for (guess.offset = 0; guess.offset < offsets; guess.offset++)
            if ((guess.partner == NO_PARTNER || guess.offset == best) &&
                lean(&glance, search->counts[guess.offset]) >= glance.margin)
                look_closely(search, guess);
    }
}

/* The placing of one small pattern with one partner. */
typedef struct {
    Search *search;
    Glance glance;
    Guess guess, best;
} Placing;

static bool is_taken(const Guess *guess, int end, int slot, int input)
{
    for (int i = 0; i < end; i++)
        if (i != slot && guess->places[i] == input)
            return true;
    return false;
}

/* Tries each input from `first` on in one slot, with the other slots as they are. */
static void try_slot(Placing *placing, int slot, int first)
{
    Search *search = placing->search;
    const Glance *glance = &placing->glance;
    Guess guess = placing->guess;
    const Columns inputs = search_columns(search, first, search->first_own);
    BatchBits base[RECALL_BATCHES];
    BatchBits gate[RECALL_BATCHES];
    pattern_split(guess.pattern, search_columns(search, 0, search->first_own), guess.places, slot,
                  glance->batches, base, gate);
    for (int b = 0; b < glance->batches; b++) {
        base[b] = batch_xor(glance->target[b], batch_and(base[b], search->residual.drawn[b]));
        gate[b] = batch_and(gate[b], search->residual.drawn[b]);
    }
    columns_count(inputs, base, gate, glance->batches, search->counts);
    search->tests += inputs.count;
    int best = -1;
    int most = glance->margin - 1;
    for (int i = 0; i < inputs.count; i++) {
        if (lean(glance, search->counts[i]) > most &&
            !is_taken(&guess, guess.pattern->inputs, slot, first + i)) {
            most = lean(glance, search->counts[i]);
            best = i;
        }
    }
    if (best < 0)
        return;
    guess.places[slot] = first + best;
    guess.fit.z = look_closely(search, guess);
    if (guess.fit.z > placing->best.fit.z)
        placing->best = guess;
}

static void try_all(Placing *placing, int slot)
{
    assert(slot < SMALL_INPUTS);
    Guess *guess = &placing->guess;
    const int above = guess->pattern->above[slot];
    const int first = above < 0 ? 0 : guess->places[above] + 1;
    if (slot == guess->pattern->inputs - 1) {
        if (first < placing->search->first_own)
            try_slot(placing, slot, first);
        return;
    }
    for (int input = first; input < placing->search->first_own; input++) {
        guess->places[slot] = input;
        if (!is_taken(guess, slot, slot, input))
            try_all(placing, slot + 1);
    }
}

/* Random places, of which the best are then improved one input at a time. */
static void try_some(Placing *placing, int count)
{
    Search *search = placing->search;
    Guess *guess = &placing->guess;
    const int inputs = guess->pattern->inputs;
    for (int i = 0; i < count; i++) {
        for (int slot = 0; slot < inputs - 1; slot++)
            do
                guess->places[slot] = random_below(&search->random, search->first_own);
            while (is_taken(guess, slot, slot, guess->places[slot]));
        try_slot(placing, inputs - 1, 0);
    }
    for (int step = 0; step < CLIMBS * inputs && placing->best.fit.z > SHORTLIST_Z; step++) {
        *guess = placing->best;
        try_slot(placing, step % inputs, 0);
    }
}

/* About how many passes over a batch it takes to try every placing. */
static double cost_of_all(const Pattern *pattern, int inputs)
{
    double placings = 1;
    int alike[SMALL_INPUTS] = {0};
    for (int slot = 0; slot < pattern->inputs; slot++) {
        alike[slot] = pattern->above[slot] < 0 ? 1 : alike[pattern->above[slot]] + 1;
        placings *=
            (inputs - slot + (slot == pattern->inputs - 1 ? SPLIT_COST : 0)) / (double)alike[slot];
    }
    return placings;
}

static void screen_shape(Search *search, const Pattern *pattern, int partner, int least_batches,
                         double budget)
{
    const double cost = cost_of_all(pattern, search->first_own);
    const int batches = batches_for(budget, cost, max_int(1, least_batches), search->batches);
    Placing placing;
    placing.search = search;
    placing.guess = placing.best = (Guess){.pattern = pattern, .offset = -1, .partner = partner};
    glance_init(&placing.glance, search, partner, batches);
    if (cost * batches <= 2 * budget)
        try_all(&placing, 0);
    else
        try_some(&placing,
                 (int)(budget / ((search->first_own + SPLIT_COST) * (batches + CALL_COST))));
}

static void screen_shapes_of(Search *search, const Pattern *pattern, double budget)
{
    /* What is faint needs a long glance, and what is rare needs many. Each has its turns. */
    const int faint = pattern->inputs > 3 && random_coin(&search->random) ? 2 : search->batches / 2;
    if (may_pair(search, pattern, NO_PARTNER))
        screen_shape(search, pattern, NO_PARTNER, faint, FOR_SHAPES_ALONE * budget);
    const int winners = search->player_count - search->first_winner;
    for (int i = 0; i < min_int(winners, WINNERS_PER_SHAPE); i++)
        screen_shape(search, pattern, search->first_winner + random_below(&search->random, winners),
                     faint, FOR_SHAPES_WITH_WINNERS * budget / WINNERS_PER_SHAPE);
    const int answers = search->first_listed - search->first_candidate;
    for (int partner = search->first_candidate; partner < search->first_listed; partner++)
        screen_shape(search, pattern, partner, 1, FOR_SHAPES_WITH_ANSWERS * budget / answers);
}

void search_screen(Search *search, double budget)
{
    screen_candidates(search, FOR_CANDIDATES * budget);
    const Patterns *patterns = &search->patterns;
    const Pattern *small[MAX_PATTERNS];
    int count = 0;
    for (const Pattern *pattern = patterns->items; pattern < patterns->items + patterns->count;
         pattern++) {
        screen_slides_of(search, pattern, FOR_SLIDES * budget / patterns->count);
        if (pattern->small && pattern->inputs == 2)
            screen_shapes_of(search, pattern, budget / MOST_SHAPES);
        else if (pattern->small)
            small[count++] = pattern;
    }
    const int chosen = min_int(count, MOST_SHAPES);
    for (int i = 0; i < chosen; i++) {
        const int drawn = random_below(&search->random, count);
        screen_shapes_of(search, small[drawn], budget / chosen);
        small[drawn] = small[--count];
    }
}
