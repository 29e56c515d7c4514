/*
 * A task's population, boiled down to a short list of rules for class 1. Each rule is the one that
 * mends most of what the list still gets wrong, on a sample of training instances. The list is for
 * reading: predictions use the whole population.
 */
#ifndef MXOF_EXPLAIN_RULE_LIST_H
#define MXOF_EXPLAIN_RULE_LIST_H

#include "model/model.h"
#include "output/json.h"

void rule_list_print(Text *out, System *system, Format format);

#endif
