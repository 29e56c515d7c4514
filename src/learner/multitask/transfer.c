#include "learner/multitask/transfer.h"

#include <stdlib.h>

/* With n winners of auditions on offer, a pick takes one with a chance of n / (n + this). */
enum { OWN_PICKS = 3 };

/*
 * Algorithm 1, lines 5 to 10. Line 8 divides by the mean of cf.f(i), as the paper's equation and
 * prose do; its listing says cf.f(a).
 */
Offer transfer_appraise(const Pool *pool, int source, SharedCf cf, int target)
{
    const Overlap common = pool_overlap(pool, source, target);
    Offer offer = {
        .source = source, .fragment = cf.fragment, .relss = pool_relss(pool, source, target)};
    if (common.count == 0)
        return offer;
    offer.relcfs = offer.relss * cf.fitness / (common.source_fitness / (float)common.count);
    offer.vote = cf.fitness * (common.target_fitness / common.source_fitness) * offer.relss;
    offer.gate = offer.relss < offer.relcfs ? offer.relss : offer.relcfs;
    return offer;
}

/* Algorithm 1, lines 4, 9, 11 and 12: S_ecf is the offers whose RelSS and RelCfS both pass. */
const Offer *transfer_select(const Inbox *inbox, float threshold, float point, int *rivals)
{
    int passing = 0;
    for (int failing = inbox->offer_count; passing < failing;) {
        const int middle = (passing + failing) / 2;
        if (inbox->offers[middle].gate >= threshold)
            passing = middle + 1;
        else
            failing = middle;
    }
    *rivals = passing;
    return passing ? &inbox->offers[roulette_find(inbox->totals, passing,
                                                  point * inbox->totals[passing - 1])]
                   : NULL;
}

static float draw_offer(void *context, Random *random)
{
    Inbox *inbox = context;
    const float least = inbox->breeding->parameters->min_relatedness;
    const float drawn = random_unit(random);
    inbox->drawn.threshold = drawn > least ? drawn : least; /* line 2 */
    const Offer *offer =
        transfer_select(inbox, inbox->drawn.threshold, random_unit(random), &inbox->drawn.rivals);
    if (offer)
        inbox->drawn.offer = *offer;
    return offer ? offer->vote : 0;
}

/* Returns the note if it is a new one. A CF that the target lists already is no transfer. */
static Arrival *note_arrival(Inbox *inbox, Arrival arrival)
{
    if (arrival.received == NO_FRAGMENT ||
        inbox->breeding->features->notes[arrival.received].listed)
        return NULL;
    inbox->received++;
    for (int i = 0; i < inbox->arrival_count; i++) {
        Arrival *known = &inbox->arrivals[i];
        if (known->received == arrival.received && known->offer.source == arrival.offer.source &&
            known->rule == arrival.rule) {
            known->count++;
            return NULL;
        }
    }
    inbox->failed |= !RESERVE(inbox->arrivals, inbox->arrival_capacity, inbox->arrival_count + 1);
    if (inbox->failed)
        return NULL;
    arrival.count = 1;
    arrival.original = NO_FRAGMENT;
    inbox->arrivals[inbox->arrival_count] = arrival;
    return &inbox->arrivals[inbox->arrival_count++];
}

static int receive(Inbox *inbox, const FragmentStore *store, int fragment, int source)
{
    const Origin origin = {
        .kind = ORIGIN_RECEIVED, .trial = inbox->breeding->trial, .source = source};
    return features_receive(inbox->breeding->features, store, fragment, origin);
}

int inbox_receive(Inbox *inbox, Arrival arrival)
{
    const Pool *pool = inbox->pool;
    arrival.received = receive(inbox, &pool->store, arrival.offer.fragment, arrival.offer.source);
    Arrival *noted = pool_fitness(pool, arrival.offer.fragment, inbox->target) > 0
                         ? NULL
                         : note_arrival(inbox, arrival);
    if (noted) {
        noted->fitness = pool_fitness(pool, arrival.offer.fragment, arrival.offer.source);
        noted->common = pool_overlap(pool, arrival.offer.source, inbox->target);
        noted->own_fitness = pool_total_fitness(pool, inbox->target);
    }
    return arrival.received;
}

static int accept_offer(void *context)
{
    Inbox *inbox = context;
    return inbox_receive(inbox, inbox->drawn);
}

bool inbox_can_read(const Inbox *inbox, int fragment)
{
    const FragmentStore *store = &inbox->pool->store;
    return store->fragments[fragment].hash != inbox->access.refused &&
           store_last_attribute(store, fragment) < inbox->breeding->features->store.attributes;
}

static const TransferRule hint_rule = {.noun = "hint", .about = "A person offered this formula."};
static const TransferRule teacher_rule = {
    .noun = "teacher", .about = "This comes from a frozen task of an earlier run."};
static const TransferRule concept_rule = {
    .noun = "concept",
    .about = "This is a solved task's whole answer, as one leaf. It is worked out from the inputs, "
             "and is never that task's true label."};

static const TransferRule audition_rule = {
    .noun = "audition", .about = "This is a CF that the source lists, or a part of its answer."};
static const TransferRule shape_rule = {.noun = "analogy",
                                        .about = "This has the shape of the source's answer or "
                                                 "hint, or of a part of it, on inputs of its own."};

static const TransferRule term_rule = {
    .noun = "term", .about = "This is a new test on a number that the source has worked out."};

/* What the arrival of an audition's winner is called. */
static const TransferRule *winner_rule(const Winner *winner)
{
    switch (winner->reason.kind) {
    case CANDIDATE_HINT: return &hint_rule;
    case CANDIDATE_ANSWER: return &concept_rule;
    case CANDIDATE_SHAPE: return &shape_rule;
    case CANDIDATE_TERM: return &term_rule;
    default: return winner->source < FIRST_TEACHER ? &audition_rule : &teacher_rule;
    }
}

static int take_winner(Inbox *inbox, const Winner *winner)
{
    const FragmentStore *store = &inbox->access.audition->store;
    if (store->fragments[winner->fragment].hash == inbox->access.refused)
        return NO_FRAGMENT;
    if (winner->source == inbox->target)
        return features_receive(inbox->breeding->features, store, winner->fragment,
                                (Origin){.kind = ORIGIN_FOUND, .trial = inbox->breeding->trial});
    const int received = receive(inbox, store, winner->fragment, winner->source);
    Arrival *noted = note_arrival(inbox, (Arrival){.offer.source = winner->source,
                                                   .received = received,
                                                   .rule = winner_rule(winner),
                                                   .reason = winner->reason});
    if (noted)
        noted->original = winner->original;
    if (noted && winner->source < FIRST_TEACHER)
        noted->offer.relss = pool_relss(inbox->pool, winner->source, inbox->target);
    return received;
}

static Pick *rule_pick(const Inbox *inbox)
{
    return inbox->source_count ? inbox->access.rule.pick : NULL;
}

static int pick_winner(void *context, Random *random)
{
    Inbox *inbox = context;
    const Audition *audition = inbox->access.audition;
    const int drawn = random_below(random, audition->winner_count + OWN_PICKS);
    if (drawn < audition->winner_count)
        return take_winner(inbox, &audition->winners[drawn]);
    return rule_pick(inbox) ? rule_pick(inbox)(inbox, random) : NO_FRAGMENT;
}

static void add_offer(Inbox *inbox, Offer offer)
{
    int capacity = inbox->offer_capacity;
    inbox->failed |= !RESERVE(inbox->totals, capacity, inbox->offer_count + 1) ||
                     !RESERVE(inbox->offers, inbox->offer_capacity, inbox->offer_count + 1);
    if (!inbox->failed)
        inbox->offers[inbox->offer_count++] = offer;
}

/* Lines 3, 6 and 7, leaving out what no threshold could let through. */
static void collect_offers(Inbox *inbox, int source)
{
    const SharedList *list = &inbox->pool->lists[source];
    for (int i = 0; i < list->count; i++) {
        const SharedCf cf = list->entries[i];
        if (pool_fitness(inbox->pool, cf.fragment, inbox->target) > 0 ||
            !inbox_can_read(inbox, cf.fragment))
            continue;
        const Offer offer = transfer_appraise(inbox->pool, source, cf, inbox->target);
        if (offer.gate < inbox->breeding->parameters->min_relatedness)
            break; /* the rest are less fit */
        if (offer.vote > 0)
            add_offer(inbox, offer);
    }
}

static int by_falling_gate(const void *left, const void *right)
{
    const Offer *a = left;
    const Offer *b = right;
    if (a->gate != b->gate)
        return a->gate > b->gate ? -1 : 1;
    return a->source != b->source ? a->source - b->source : a->fragment - b->fragment;
}

void inbox_open(Inbox *inbox, const Pool *pool, int target, Breeding *breeding, Access access)
{

    inbox->access = access;
    inbox->pool = pool;
    inbox->target = target;
    inbox->breeding = breeding;
    inbox->source_count = inbox->offer_count = inbox->arrival_count = 0;
    for (int source = 0; source < pool->tasks; source++) {
        if (source == target || !task_set_has(access.givers, source) ||
            pool->lists[source].count == 0)
            continue;
        inbox->sources[inbox->source_count++] = source;
        if (access.rule.by_relatedness)
            collect_offers(inbox, source);
    }
    if (inbox->offer_count > 0)
        qsort(inbox->offers, (size_t)inbox->offer_count, sizeof *inbox->offers, by_falling_gate);
    float total = 0;
    for (int i = 0; i < inbox->offer_count; i++)
        inbox->totals[i] = total += inbox->offers[i].vote;
}

/* With nothing to draw from, no random numbers are used, so the task equals its twin. */
void inbox_connect(Inbox *inbox)
{
    const int winners = inbox->access.audition->winner_count;
    inbox->breeding->importer = (Importer){inbox, inbox->offer_count ? draw_offer : NULL,
                                           accept_offer, winners ? pick_winner : rule_pick(inbox)};
}

void inbox_free(Inbox *inbox)
{
    free(inbox->offers);
    free(inbox->totals);
    free(inbox->arrivals);
}
