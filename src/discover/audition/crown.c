/* What a guess that has passed puts on offer: itself, its partner, and what is built from them. */
#include <stdlib.h>

#include "discover/audition/search.h"
#include "learner/fragment/relation.h"
#include "learner/fragment/shape.h"

#define NARROWED_SHARE 0.05F /* from which it is worth looking for where a winner holds */
#define NARROWED_GAIN 1.3F   /* in share, that each further test must bring */
#define WHOLE_SHARE 0.5F     /* from which a pair is also offered as one CF */

enum { OFFERED_TRIALS = 2000, MOST_GATES = 3 };

static Winner *room_for(Audition *audition, int fragment)
{
    Winner *oldest = audition->winners;
    for (Winner *winner = audition->winners; winner < audition->winners + audition->winner_count;
         winner++) {
        if (winner->fragment == fragment)
            return winner;
        oldest = winner->until < oldest->until ? winner : oldest;
    }
    return audition->winner_count < MAX_WINNERS ? &audition->winners[audition->winner_count++]
                                                : oldest;
}

void search_offer(Search *search, int fragment, Candidate from, Reason reason)
{
    Audition *audition = search->audition;
    if (fragment < audition->store.attributes ||
        audition->store.fragments[fragment].hash == search->hearing->refused)
        return;
    reason.kind = from.kind;
    audition->evidence[from.source] = larger(audition->evidence[from.source], reason.share);
    const int original = from.kind == CANDIDATE_SHAPE
                             ? store_import(&audition->originals, from.store, from.fragment)
                             : NO_FRAGMENT;
    /* What took a long window to see takes long to learn from. */
    const int trials = max_int(OFFERED_TRIALS, search->batches * BATCH_SIZE / 2);
    *room_for(audition, fragment) = (Winner){fragment, original, from.source,
                                             search->hearing->learner->trials + trials, reason};
}

static void credit(Audition *audition, int source, float share)
{
    audition->evidence[source] += (1 - audition->evidence[source]) * share;
}

int search_import(Search *search, int player)
{
    const Candidate cf = search->players[player].cf;
    FragmentStore *store = &search->audition->store;
    return cf.store == store ? cf.fragment : store_import(store, cf.store, cf.fragment);
}

static Literal literal_or_none(int fragment)
{
    return fragment == NO_FRAGMENT ? NO_LITERAL : literal_of(fragment, false);
}

static Literal import_guess(Search *search, const Guess *guess)
{
    if (!guess->pattern)
        return literal_or_none(search_import(search, guess->player));
    int places[PATTERN_LEAVES];
    guess_places(guess, places);
    return shape_place(&search->audition->store, &guess->pattern->store,
                       pattern_literal(guess->pattern), places);
}

/* From now on it can be a partner. */
static void join_players(Search *search, const Guess *guess, Literal winner)
{
    const int fragment = literal_fragment(winner);
    for (int i = search->first_winner; i < search->player_count; i++)
        if (search->players[i].cf.store == &search->audition->store &&
            search->players[i].cf.fragment == fragment)
            return;
    if (search->player_count == search->first_winner + 2 * MAX_WINNERS)
        return;
    BatchBits *column = search_column(search, search->player_count);
    search_pair(search, guess->column, guess->partner, column);
    for (int b = 0; b < search->batches; b++)
        column[b] = batch_flip_if(column[b], literal_negated(winner));
    search->players[search->player_count++] =
        (Player){PLAYER_WINNER, {.store = &search->audition->store, .fragment = fragment}};
}

/* The input or winner, with its sign, that keeps the most of a column's mistakes of one sign. */
static Literal best_gate(Search *search, const BatchBits *column, int first, int end)
{
    const Residual *residual = &search->residual;
    BatchBits within[RECALL_BATCHES];
    BatchBits base[RECALL_BATCHES];
    for (int b = 0; b < search->batches; b++) {
        within[b] = batch_and(column[b], residual->drawn[b]);
        base[b] = batch_and(column[b], residual->positive[b]);
    }
    const int positives = batches_in_both(base, base, search->batches);
    const int drawn = batches_in_both(within, within, search->batches);
    const int surplus = 2 * positives - drawn;
    columns_count(search_columns(search, first, end), base, within, search->batches,
                  search->counts);
    Literal best = NO_LITERAL;
    int most = -1;
    for (int i = 0; i < 2 * (end - first); i++) {
        const int inside = positives - search->counts[i / 2];
        const int kept = abs(i % 2 ? surplus - inside : inside);
        if (kept <= most)
            continue;
        const int passing =
            batches_in_both(within, search_column(search, first + i / 2), search->batches);
        if (passing > 0 && passing < drawn) {
            best = literal_of(first + i / 2, i % 2);
            most = kept;
        }
    }
    return best;
}

/* A winner ANDed with other players. */
typedef struct {
    Literal gates[MOST_GATES];
    int count;
    Explained fit;
    BatchBits column[RECALL_BATCHES];
} Narrowed;

static bool narrow_once(Search *search, Narrowed *narrowed)
{
    const int ranges[2][2] = {{0, search->first_own}, {search->first_winner, search->player_count}};
    Narrowed best = *narrowed;
    for (int i = 0; i < 2; i++) {
        const Literal gate = best_gate(search, narrowed->column, ranges[i][0], ranges[i][1]);
        if (gate == NO_LITERAL)
            continue;
        Narrowed next = *narrowed;
        next.gates[next.count++] = gate;
        for (int b = 0; b < search->batches; b++)
            next.column[b] = batch_and(
                next.column[b], batch_flip_if(search_column(search, literal_fragment(gate))[b],
                                              literal_negated(gate)));
        next.fit = residual_fit(&search->residual, next.column);
        if (next.fit.share > larger(best.fit.share, NARROWED_GAIN * narrowed->fit.share))
            best = next;
    }
    const bool better = best.count > narrowed->count;
    *narrowed = best;
    return better;
}

/* Rules are slow to find a rare class, so where a winner matters only sometimes, that is offered
 * too. */
static void offer_narrowed(Search *search, const Guess *guess, Literal winner, Candidate from,
                           Reason reason)
{
    for (int negated = 0; negated < 2; negated++) {
        Narrowed narrowed = {.fit = guess->fit};
        for (int b = 0; b < search->batches; b++)
            narrowed.column[b] = batch_flip_if(guess->column[b], negated);
        while (narrowed.count < MOST_GATES && narrow_once(search, &narrowed))
            continue;
        Literal whole = literal_flip_if(winner, negated);
        for (int i = 0; i < narrowed.count && whole != NO_LITERAL; i++) {
            const int gate = search_import(search, literal_fragment(narrowed.gates[i]));
            whole = gate == NO_FRAGMENT || !fragment_disjoint(&search->audition->store,
                                                              literal_fragment(whole), gate)
                        ? NO_LITERAL
                        : store_join(&search->audition->store, OP_AND, whole,
                                     literal_of(gate, literal_negated(narrowed.gates[i])));
        }
        reason.paired = true;
        reason.share = narrowed.fit.share;
        if (narrowed.count == 0 || whole == NO_LITERAL || reason.share < WHOLE_SHARE / 2)
            continue;
        if (reason.share >= WHOLE_SHARE)
            credit(search->audition, from.source, reason.share);
        search_offer(search, literal_fragment(whole), from, reason);
        if (reason.share >= WHOLE_SHARE) {
            residual_remove(&search->residual, narrowed.column);
            return;
        }
    }
}

void search_crown(Search *search, const Guess *guess, Explained plain)
{
    Audition *audition = search->audition;
    const Candidate from =
        guess->pattern ? guess->pattern->from : search->players[guess->player].cf;
    const Reason reason = {from.kind, guess->partner != NO_PARTNER, guess->fit.share, plain.share};
    const Literal winner = import_guess(search, guess);
    const int fragment = literal_fragment(winner);
    const int partner = reason.paired ? search_import(search, guess->partner) : fragment;
    if (winner == NO_LITERAL || partner == NO_FRAGMENT)
        return;
    credit(audition, from.source, reason.share);
    search_offer(search, fragment, from, reason);
    if (!reason.paired && reason.share >= NARROWED_SHARE)
        offer_narrowed(search, guess, winner, from, reason);
    join_players(search, guess, winner);
    search->passed++;
    search->strongest = larger(search->strongest, guess->fit.z);
    if (!reason.paired)
        return;
    const Player *other = &search->players[guess->partner];
    if (other->role == PLAYER_CANDIDATE && other->cf.source != from.source)
        credit(audition, other->cf.source, reason.share);
    if (other->role == PLAYER_CANDIDATE)
        search_offer(search, partner, other->cf, reason);
    const Literal whole = reason.share < WHOLE_SHARE
                              ? NO_LITERAL
                              : store_join(&audition->store, OP_XOR, literal_of(fragment, false),
                                           literal_of(partner, false));
    if (whole != NO_LITERAL)
        search_offer(search, literal_fragment(whole), from, reason);
}
