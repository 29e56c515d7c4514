/* Evaluating fragments on a whole batch at once. `values` has one Column per fragment. */
#ifndef MXOF_FRAGMENT_EVALUATE_H
#define MXOF_FRAGMENT_EVALUATE_H

#include "fragment/store.h"

static inline Column literal_value(const Column *values, Literal literal)
{
    return column_flip_if(values[literal_fragment(literal)], literal_negated(literal));
}

/* Where all of the literals hold, among the instances of `within`. */
static inline Column conjunction_value(const Column *values, const Literal *literals, int count,
                                       Column within)
{
    for (int i = 0; i < count; i++)
        within = column_and(within, literal_value(values, literals[i]));
    return within;
}

/* Fills in the values from fragment `first` on, given those before it. */
void store_evaluate(const FragmentStore *store, Column *values, int first);

/* The naive evaluator: walks the tree for one instance, whose bit a is attribute a. */
bool literal_holds(const FragmentStore *store, Literal literal, const uint64_t *instance);

#endif
