/* The audition of a task with few examples. */
#include <math.h>

#include "discover/audition/search.h"
#include "discover/distil/tiny.h"

#define CHANCE_OF_LUCK 0.02 /* that some formula would fit labels that were shuffled */

/* One fixed formula fits at most one of the ways to shuffle the labels. */
static bool beats_luck(const FewExamples *few, double tried)
{
    const int ones = batches_in_both(few->labels, few->labels, few_batches(few));
    double log_ways = 0;
    for (int i = 0; i < ones; i++)
        log_ways += log((double)(few->count - i) / (i + 1));
    return log(tried / CHANCE_OF_LUCK) < log_ways;
}

static void offer_found(Search *search, const TinySearch *tiny)
{
    Literal leaves[TINY_LEAVES] = {0};
    for (int i = 0; i < tiny->form.size; i++) {
        const Player *player = &search->players[tiny->chosen[i]];
        const int id = search_import(search, tiny->chosen[i]);
        leaves[i] = id == NO_FRAGMENT ? NO_LITERAL : literal_of(id, false);
        if (player->role == PLAYER_CANDIDATE)
            search->audition->evidence[player->cf.source] = 1;
    }
    const Literal whole = tiny_build(tiny, &search->audition->store, leaves);
    const int plain = search_best_player(search, 0, search->first_own, NO_PARTNER);
    const Reason reason = {.paired = tiny->form.size > 1,
                           .share = 1,
                           .plain_share =
                               residual_fit(&search->residual, search_column(search, plain)).share};
    if (whole != NO_LITERAL)
        search_offer(search, literal_fragment(whole), search->players[tiny->chosen[0]].cf, reason);
    search->passed++;
}

bool search_explain_all(Search *search, const FewExamples *few)
{
    BatchBits zeros[COUNT_OF(few->labels)];
    for (int b = 0; b < search->batches; b++)
        zeros[b] = batch_xor(few->labels[b], batch_first(few->count - b * BATCH_SIZE));
    TinySearch tiny = {search_columns(search, 0, search->first_winner),
                       search->batches,
                       {zeros, few->labels},
                       .tried = 0};
    for (int size = 1; size <= TINY_LEAVES; size++) {
        TinySearch alone = tiny;
        if (tiny_find(&alone, size, 0, search->first_own))
            return true;
        if (!tiny_find(&tiny, size, search->first_candidate, search->first_winner))
            continue;
        if (beats_luck(few, tiny.tried))
            offer_found(search, &tiny);
        return true;
    }
    return false;
}
