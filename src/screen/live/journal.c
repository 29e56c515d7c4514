#include "screen/live/journal.h"

#include <stdlib.h>

#include "base/must.h"

enum {
    BASE_TRANSFERS = 384,
    TRANSFERS_PER_TASK = 32,
    MOST_LISTINGS = 2048,
    GROUPED_EPOCHS = 8,
    GARBAGE_ALLOWANCE = 512
};

void journal_init(Journal *journal, int attributes)
{
    *journal = (Journal){.compact_above = attributes + GARBAGE_ALLOWANCE};
    must(store_init(&journal->store, attributes) &&
         RESERVE(journal->marks, journal->mark_capacity, attributes));
    help_init(&journal->help);
}

void journal_copy(Journal *copy, const Journal *journal)
{
    *copy = *journal;
    must(store_copy(&copy->store, &journal->store));
    help_copy(&copy->help, &journal->help);
    copy->mark_capacity = journal->store.count;
    copy->transfer_capacity = journal->transfer_count;
    copy->listing_capacity = journal->listing_count;
    copy->marks = must_copy(journal->marks, (size_t)copy->mark_capacity, sizeof *copy->marks);
    copy->transfers =
        must_copy(journal->transfers, (size_t)copy->transfer_count, sizeof *copy->transfers);
    copy->listings =
        must_copy(journal->listings, (size_t)copy->listing_count, sizeof *copy->listings);
    copy->flows = must_copy(journal->flows, (size_t)copy->flow_count, sizeof *copy->flows);
}

void journal_free(Journal *journal)
{
    store_free(&journal->store);
    free(journal->marks);
    free(journal->transfers);
    free(journal->listings);
    free(journal->flows);
    help_free(&journal->help);
    *journal = (Journal){0};
}

size_t journal_bytes(const Journal *journal)
{
    const FragmentStore *store = &journal->store;
    return (size_t)store->count * (sizeof(Fragment) + sizeof(FragmentMarks)) +
           (size_t)(store->word_count + store->bucket_count) * sizeof(int) +
           (size_t)journal->transfer_count * sizeof(Transfer) +
           (size_t)journal->listing_count * sizeof(Listing) +
           (size_t)journal->flow_count * sizeof(Flow) +
           (size_t)journal->help.task_count * sizeof(Account);
}

Flow journal_flow(const Journal *journal, int source, int target)
{
    return pair_index(source, target) < journal->flow_count
               ? journal->flows[pair_index(source, target)]
               : (Flow){0};
}

static int import(Journal *journal, const FragmentStore *from, int fragment)
{
    const int id = store_import(&journal->store, from, fragment);
    must(id != NO_FRAGMENT &&
         RESERVE(journal->marks, journal->mark_capacity, journal->store.count));
    return id;
}

static int by_news(const void *left, const void *right)
{
    const Transfer *a = left;
    const Transfer *b = right;
    if (transfer_news_trial(a) != transfer_news_trial(b))
        return transfer_news_trial(b) - transfer_news_trial(a);
    if ((a->fate == FATE_ADOPTED) != (b->fate == FATE_ADOPTED))
        return a->fate == FATE_ADOPTED ? -1 : 1;
    return a->serial - b->serial;
}

void journal_sort(Journal *journal)
{
    if (journal->transfer_count)
        qsort(journal->transfers, (size_t)journal->transfer_count, sizeof *journal->transfers,
              by_news);
}

/* Keeps the latest third of the limit, and as many older adoptions, which matter most. */
static void forget_transfers(Journal *journal, int limit)
{
    if (journal->transfer_count < limit * 5 / 6)
        return;
    journal_sort(journal);
    int kept = limit / 3;
    for (int i = kept; i < journal->transfer_count && kept < limit * 2 / 3; i++)
        if (journal->transfers[i].fate == FATE_ADOPTED)
            journal->transfers[kept++] = journal->transfers[i];
    journal->transfer_count = kept;
}

static void note_arrival(Journal *journal, const System *system, int target, const Arrival *arrival,
                         int limit)
{
    const int fragment =
        import(journal, &system->tasks[target]->learner.features.store, arrival->received);
    journal->flows[pair_index(arrival->offer.source, target)].received += arrival->count;
    for (int i = journal->transfer_count - 1; i >= 0; i--) {
        Transfer *known = &journal->transfers[i];
        if (known->fragment != fragment || known->target != target ||
            known->arrival.offer.source != arrival->offer.source ||
            known->arrival.rule != arrival->rule || known->fate == FATE_ADOPTED ||
            system->trial - known->last_trial > GROUPED_EPOCHS * system->epoch)
            continue;
        known->arrival.count += arrival->count;
        known->last_trial = system->trial;
        known->fate = FATE_IN_RULES;
        return;
    }
    if (journal->transfer_count >= limit)
        return;
    const int original =
        arrival->original == NO_FRAGMENT
            ? NO_FRAGMENT
            : import(journal, &system->tasks[target]->audition.originals, arrival->original);
    must(RESERVE(journal->transfers, journal->transfer_capacity, journal->transfer_count + 1));
    journal->transfers[journal->transfer_count++] = (Transfer){.serial = ++journal->serials,
                                                               .target = target,
                                                               .fragment = fragment,
                                                               .original = original,
                                                               .last_id = arrival->received,
                                                               .arrival = *arrival,
                                                               .first_trial = system->trial,
                                                               .last_trial = system->trial};
}

static void follow_fate(Journal *journal, const System *system, Transfer *transfer)
{
    const Features *features = &system->tasks[transfer->target]->learner.features;
    const int id =
        store_find_again(&features->store, &journal->store, transfer->fragment, transfer->last_id);
    transfer->last_id = id;
    const FeatureNotes notes = id == NO_FRAGMENT ? (FeatureNotes){0} : features->notes[id];
    const int source = transfer->arrival.offer.source;
    transfer->rules = notes.uses;
    transfer->most_rules = max_int(transfer->most_rules, notes.uses);
    transfer->own_work = notes.origin.kind == ORIGIN_BUILT || notes.origin.kind == ORIGIN_MERGED ||
                         notes.origin.kind == ORIGIN_FOUND;
    transfer->fate = notes.listed ? FATE_ADOPTED : notes.uses ? FATE_IN_RULES : FATE_DROPPED;
    transfer->fate_trial = system->trial;
    if (!notes.listed)
        return;
    journal->flows[pair_index(source, transfer->target)].adopted++;
    if (notes.origin.kind != ORIGIN_RECEIVED || notes.origin.source != source)
        return;
    transfer->first_adoption = !journal->marks[transfer->fragment].adopted;
    journal->marks[transfer->fragment].adopted = true;
}

/* Keeps the newer half, and of the older half what is still listed. */
static void forget_listings(Journal *journal, const Pool *pool)
{
    int kept = 0;
    for (int i = 0; i < journal->listing_count; i++) {
        const Listing listing = journal->listings[i];
        const int shared = store_find(&pool->store, &journal->store, listing.fragment);
        const bool listed = shared != NO_FRAGMENT && pool_fitness(pool, shared, listing.task) > 0;
        if (i >= MOST_LISTINGS / 2 || (listed && kept < MOST_LISTINGS * 3 / 8))
            journal->listings[kept++] = listing;
        else
            task_set_remove(&journal->marks[listing.fragment].listed_by, listing.task);
    }
    journal->listing_count = kept;
}

static void note_listings(Journal *journal, const System *system, int task)
{
    const Learner *learner = &system->tasks[task]->learner;
    for (int i = 0; i < learner->observed.count; i++) {
        const int own = learner->observed.entries[i].fragment;
        if (own < learner->features.store.attributes)
            continue;
        const int fragment = import(journal, &learner->features.store, own);
        if (task_set_has(journal->marks[fragment].listed_by, task))
            continue;
        if (journal->listing_count == MOST_LISTINGS)
            forget_listings(journal, &system->pool);
        Listing listing = {fragment, task, system->trial, learner->features.notes[own].origin,
                           false};
        listing.own_find = listing.origin.kind == ORIGIN_FOUND &&
                           store_reads_concepts(&journal->store, fragment) &&
                           !help_lent_a_leaf(&journal->help, task, &journal->store, fragment);
        listing.origin.trial += system->setup.tasks[task].starts_at;
        must(RESERVE(journal->listings, journal->listing_capacity, journal->listing_count + 1));
        journal->listings[journal->listing_count++] = listing;
        task_set_add(&journal->marks[fragment].listed_by, task);
    }
}

static void compact(Journal *journal)
{
    const int old_count = journal->store.count;
    int *ids = must_alloc((size_t)old_count, sizeof *ids);
    for (int i = 0; i < journal->transfer_count; i++)
        ids[journal->transfers[i].fragment] = ids[max_int(journal->transfers[i].original, 0)] = 1;
    for (int i = 0; i < journal->listing_count; i++)
        ids[journal->listings[i].fragment] = 1;
    store_compact(&journal->store, ids);
    for (int i = 0; i < journal->transfer_count; i++) {
        Transfer *transfer = &journal->transfers[i];
        transfer->fragment = ids[transfer->fragment];
        transfer->original =
            transfer->original == NO_FRAGMENT ? NO_FRAGMENT : ids[transfer->original];
    }
    for (int i = 0; i < journal->listing_count; i++)
        journal->listings[i].fragment = ids[journal->listings[i].fragment];
    for (int id = 0; id < old_count; id++) {
        const FragmentMarks marks = journal->marks[id];
        journal->marks[id] = (FragmentMarks){0};
        if (ids[id] != NO_FRAGMENT)
            journal->marks[ids[id]] = marks;
    }
    free(ids);
    journal->compact_above = journal->store.count + GARBAGE_ALLOWANCE;
}

void journal_update(Journal *journal, const System *system, const System *twin)
{
    help_note_beside(&journal->help, system, twin);
    const int tasks = system->task_count;
    const int limit = BASE_TRANSFERS + TRANSFERS_PER_TASK * tasks;
    must(RESERVE(journal->flows, journal->flow_count, tasks * tasks));
    forget_transfers(journal, limit);
    for (int task = 0; task < tasks; task++) {
        const Inbox *inbox = &system->tasks[task]->inbox;
        for (int i = 0; i < inbox->arrival_count; i++)
            note_arrival(journal, system, task, &inbox->arrivals[i], limit);
        note_listings(journal, system, task);
    }
    for (int i = 0; i < journal->transfer_count; i++)
        if (journal->transfers[i].fate == FATE_IN_RULES)
            follow_fate(journal, system, &journal->transfers[i]);
    if (journal->store.count > journal->compact_above)
        compact(journal);
}
