/* How many of plain XCS's ternary rules, such as 1#0, a condition of CFs stands for (Figure 6). */
#ifndef MXOF_LEARNER_FRAGMENT_TERNARY_H
#define MXOF_LEARNER_FRAGMENT_TERNARY_H

#include "learner/fragment/store.h"

typedef struct {
    double count;
    bool exact; /* otherwise it is an upper bound */
} TernaryCount;

/* The terms of the condition's disjunctive normal form, less contradictory and absorbed ones. */
TernaryCount conjunction_ternary_count(const FragmentStore *store, const Literal *literals,
                                       int count);

#endif
