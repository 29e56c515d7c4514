#include "multitask/analogy.h"

#include "fragment/shape.h"
#include "multitask/transfer_rules.h"

#define P_OWN 0.1F      /* that a pick slides one of the task's own CFs */
#define P_SLIDE 0.8F    /* that a probe's CF is slid */
#define P_ALIGNED 0.95F /* that it moves by whole spans */
#define P_LOYAL 0.5F    /* that a probe goes back to a source that has paid off */
#define PROBE_FACTOR 2  /* on p_probe, since most slides miss */

/* Mostly by whole spans, since what repeats usually does so side by side. */
static bool slide(int *places, const uint32_t *leaves, int count, int inputs, Random *random)
{
    const int first = (int)leaves[0];
    const int span = (int)leaves[count - 1] - first + 1;
    if (span > inputs)
        return false;
    const int step = first % span <= inputs - span && random_chance(random, P_ALIGNED) ? span : 1;
    const int phase = first % step;
    const int start = phase + step * random_below(random, (inputs - span - phase) / step + 1);
    for (int i = 0; i < count; i++)
        places[i] = (int)leaves[i] - first + start;
    return true;
}

int analogy_take(Inbox *inbox, Gift gift, Random *random)
{
    const int count = gift.store->fragments[gift.cf.fragment].leaves;
    int places[MAX_LEAVES];
    if (count < 2 || inbox->failed || store_reads_concepts(gift.store, gift.cf.fragment) ||
        !slide(places, store_leaves(gift.store, gift.cf.fragment), count,
               inbox->workbench.attributes, random))
        return NO_FRAGMENT;
    const Gift copy = {
        &inbox->workbench,
        {shape_place(&inbox->workbench, gift.store, gift.cf.fragment, places), gift.cf.fitness},
        gift.source};
    inbox->failed |= inbox->workbench.failed;
    return copy.cf.fragment == NO_FRAGMENT ? NO_FRAGMENT
                                           : inbox_take(inbox, copy, &gift, &analogy_rule);
}

/* The sources of the CFs that the task values most are asked most. */
static int choose_source(const Inbox *inbox, Random *random)
{
    if (random_chance(random, P_LOYAL)) {
        const ObservedList *list = inbox->breeding->observed;
        const int own = list->entries[roulette_spin(list->totals, list->count, random)].fragment;
        const Origin origin = inbox->breeding->features->notes[own].origin;
        for (int i = 0; origin.kind == ORIGIN_RECEIVED && i < inbox->source_count; i++)
            if (inbox->sources[i] == origin.source)
                return origin.source;
    }
    return inbox->sources[random_below(random, inbox->source_count)];
}

static int pick(void *context, Random *random)
{
    Inbox *inbox = context;
    if (random_chance(random, P_OWN))
        return analogy_take(inbox, transfer_draw(inbox->pool, inbox->target, random), random);
    if (!inbox->source_count ||
        !random_chance(random, PROBE_FACTOR * inbox->breeding->parameters->p_probe))
        return NO_FRAGMENT;
    const Gift gift = transfer_draw(inbox->pool, choose_source(inbox, random), random);
    const int slid =
        random_chance(random, P_SLIDE) ? analogy_take(inbox, gift, random) : NO_FRAGMENT;
    return slid != NO_FRAGMENT ? slid : inbox_probe(inbox, gift, &probing_rule);
}

const TransferRule analogy_rule = {
    .by_relatedness = true,
    .by_analogy = true,
    .pick = pick,
    .noun = "analogy",
    .about = "Now and then a pick takes a listed CF, of another task or of this one, and slides it "
             "along the inputs.",
};
