/* Probing, our extension: a master lists only large CFs, so RelSS hides it from a beginner. */
#include "learner/multitask/transfer_rules.h"

static int probe(void *context, Random *random)
{
    Inbox *inbox = context;
    if (!random_chance(random, inbox->breeding->parameters->p_probe))
        return NO_FRAGMENT;
    const int source = inbox->sources[random_below(random, inbox->source_count)];
    const SharedList *list = &inbox->pool->lists[source];
    const SharedCf cf = list->entries[roulette_spin(list->totals, list->count, random)];
    if (!inbox_can_read(inbox, cf.fragment))
        return NO_FRAGMENT;
    return inbox_receive(
        inbox, (Arrival){.offer = transfer_appraise(inbox->pool, source, cf, inbox->target),
                         .rule = &probing_rule});
}

const TransferRule probing_rule = {
    .by_relatedness = true,
    .pick = probe,
    .noun = "probe",
    .about = "Now and then a pick goes to a random other task, whatever their relatedness, and "
             "takes a CF by roulette.",
};
