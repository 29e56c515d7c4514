/* Probing, our extension: a master lists only large CFs, so RelSS hides it from a beginner. */
#include "multitask/transfer_rules.h"

static int probe(void *context, Random *random)
{
    Inbox *inbox = context;
    if (!random_chance(random, inbox->breeding->parameters->p_probe))
        return NO_FRAGMENT;
    const int source = inbox->sources[random_below(random, inbox->source_count)];
    return inbox_probe(inbox, transfer_draw(inbox->pool, source, random), &probing_rule);
}

const TransferRule probing_rule = {
    .by_relatedness = true,
    .pick = probe,
    .noun = "probe",
    .about = "Now and then a pick goes to a random other task, whatever their relatedness, and "
             "takes a CF by roulette.",
};
