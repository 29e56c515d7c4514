#include "discover/audition/search.h"

#include <stdlib.h>
#include <string.h>

/* Whether the task has thought of it too, and so would learn nothing from it. */
static bool is_own(const Learner *learner, Candidate candidate)
{
    const Features *features = &learner->features;
    const int id = store_find(&features->store, candidate.store, candidate.fragment);
    return id != NO_FRAGMENT && features->notes[id].listed &&
           features->notes[id].origin.kind != ORIGIN_RECEIVED;
}

/* The players' CFs in one store, so that what they share is worked out once. */
typedef struct {
    FragmentStore store;
    int *ids; /* by player */
} Stage;

static void enter(Search *search, Stage *stage, PlayerRole role, Candidate cf)
{
    const int before = stage->store.count;
    const int id = store_import(&stage->store, cf.store, cf.fragment);
    for (int i = search->player_count - 1;
         role >= PLAYER_WINNER && id < before && i >= 0 && search->players[i].role == role; i--)
        if (stage->ids[i] == id)
            return;
    stage->ids[search->player_count] = id;
    search->players[search->player_count++] = (Player){role, cf};
}

static void enter_candidates(Search *search, Stage *stage)
{
    const Hearing *hearing = search->hearing;
    search->first_candidate = search->first_listed = search->player_count;
    for (const Candidate *next = hearing->candidates;
         next < hearing->candidates + hearing->candidate_count; next++) {
        const Fragment *fragment = &next->store->fragments[next->fragment];
        if (next->kind == CANDIDATE_SHAPE)
            patterns_add(&search->patterns, *next, stage->store.attributes);
        else if (fragment->op != OP_ATTRIBUTE && fragment->hash != hearing->refused &&
                 !is_own(hearing->learner, *next))
            enter(search, stage, PLAYER_CANDIDATE, *next);
        if (next->kind < CANDIDATE_LISTED)
            search->first_listed = search->player_count;
    }
}

/* Whether that entry of the OL is more than an input, and was or was not received. */
static bool is_built(const Learner *learner, int entry, bool received)
{
    const int id = learner->observed.entries[entry].fragment;
    return id >= learner->features.store.attributes &&
           (learner->features.notes[id].origin.kind == ORIGIN_RECEIVED) == received;
}

static void enter_players(Search *search, Stage *stage)
{
    const Learner *learner = search->hearing->learner;
    const FragmentStore *own = &learner->features.store;
    for (int a = 0; a < own->attributes; a++)
        enter(search, stage, PLAYER_INPUT, (Candidate){.store = own, .fragment = a});
    search->first_own = search->player_count;
    /* With few examples, its own CFs were bred to fit those very ones. */
    const int most = search->hearing->feed.problem->few.count ? 0 : OWN_CFS;
    for (int i = 0; i < learner->observed.count && search->player_count < search->first_own + most;
         i++)
        if (is_built(learner, i, false))
            enter(search, stage, PLAYER_OWN,
                  (Candidate){.store = own, .fragment = learner->observed.entries[i].fragment});
    enter_candidates(search, stage);
    search->first_winner = search->player_count;
    const Audition *audition = search->audition;
    for (int i = 0; i < audition->winner_count; i++)
        enter(search, stage, PLAYER_WINNER,
              (Candidate){.store = &audition->store, .fragment = audition->winners[i].fragment});
    for (int i = 0;
         i < learner->observed.count && search->player_count < search->first_winner + MAX_WINNERS;
         i++)
        if (is_built(learner, i, true))
            enter(search, stage, PLAYER_WINNER,
                  (Candidate){.store = own, .fragment = learner->observed.entries[i].fragment});
}

static BatchBits *new_columns(int count, int batches)
{
    return malloc((size_t)count * (size_t)batches * sizeof(BatchBits));
}

static bool allocate(Search *search, int most_players)
{
    int largest = 1;
    for (int i = 0; i < search->patterns.count; i++)
        largest = max_int(largest, search->patterns.items[i].store.count);
    search->columns = new_columns(most_players, search->batches);
    search->shortlist_columns = new_columns(SHORTLIST, search->batches);
    search->scratch = new_columns(largest, search->batches);
    search->slid = new_columns(search->first_own, SLID_BATCHES);
    search->counts = malloc((size_t)most_players * sizeof *search->counts);
    for (int i = 0; search->shortlist_columns && i < SHORTLIST; i++)
        search->shortlist[i].column = &search->shortlist_columns[i * search->batches];
    return search->columns && search->shortlist_columns && search->scratch && search->slid &&
           search->counts;
}

static bool fill_columns(Search *search, const Stage *stage, int examples)
{
    const size_t batches = (size_t)search->batches;
    BatchBits *values = new_columns(stage->store.count, search->batches);
    Mark *marks = calloc(batches, BATCH_SIZE);
    const bool ok = values && marks;
    if (ok) {
        memset(values, 0, (size_t)stage->store.attributes * batches * sizeof *values);
        recall_fetch(&search->audition->recall, search->hearing->feed, examples, values,
                     search->batches, marks);
        residual_init(&search->residual, marks, search->batches);
        store_evaluate_columns(&stage->store, values, search->batches);
    }
    for (int i = 0; ok && i < search->player_count; i++)
        memcpy(search->columns + (size_t)i * batches, values + (size_t)stage->ids[i] * batches,
               batches * sizeof *values);
    free(values);
    free(marks);
    return ok;
}

Search *search_new(Audition *audition, const Hearing *hearing, int examples)
{
    /* It is large, and most of it is never touched. */
    Search *search = malloc(sizeof *search);
    if (!search)
        return NULL;
    memset(search, 0, offsetof(Search, residual));
    search->audition = audition;
    search->hearing = hearing;
    search->random = hearing->random;
    search->batches = (examples + BATCH_SIZE - 1) / BATCH_SIZE;
    const int attributes = audition->store.attributes;
    const size_t most_players =
        (size_t)attributes + OWN_CFS + (size_t)hearing->candidate_count + (size_t)2 * MAX_WINNERS;
    Stage stage = {.ids = malloc(most_players * sizeof *stage.ids)};
    search->players = malloc(most_players * sizeof *search->players);
    bool ok = patterns_init(&search->patterns) && store_init(&stage.store, attributes) &&
              stage.ids && search->players;
    if (ok)
        enter_players(search, &stage);
    ok = ok && !stage.store.failed && !search->patterns.failed &&
         allocate(search, search->first_winner + 2 * MAX_WINNERS) &&
         fill_columns(search, &stage, examples);
    store_free(&stage.store);
    free(stage.ids);
    if (ok)
        return search;
    search_free(search);
    return NULL;
}

void search_free(Search *search)
{
    patterns_free(&search->patterns);
    free(search->players);
    free(search->columns);
    free(search->shortlist_columns);
    free(search->scratch);
    free(search->slid);
    free(search->counts);
    free(search);
}

void guess_places(const Guess *guess, int *places)
{
    for (int i = 0; i < guess->pattern->inputs; i++)
        places[i] = guess->offset < 0 ? guess->places[i] : guess->offset + guess->pattern->spots[i];
}

void search_pair(const Search *search, const BatchBits *column, int partner, BatchBits *paired)
{
    for (int b = 0; b < search->batches; b++)
        paired[b] = partner == NO_PARTNER ? column[b]
                                          : batch_xor(column[b], search_column(search, partner)[b]);
}
