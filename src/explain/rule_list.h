/*
 * A task's population, boiled down to a short list of rules for class 1. Each rule is the one that
 * mends most of what the list still gets wrong, on a sample of training instances. The list is for
 * reading: predictions use the whole population.
 */
#ifndef MXOF_EXPLAIN_RULE_LIST_H
#define MXOF_EXPLAIN_RULE_LIST_H

#include "model/model.h"
#include "output/json.h"

/* The "seed" and the "tasks": each one's list, and the answer of a Boolean one. A read-out has
 * lists of its own. */
json_t *rule_lists_of(System *system);

/* `runs` has one such object for each run. */
void rule_lists_print(Text *out, json_t *runs, Format format);

#endif
