/* Evaluating fragments on a whole batch at once. `values` has one BatchBits per fragment. */
#ifndef MXOF_LEARNER_FRAGMENT_EVALUATE_H
#define MXOF_LEARNER_FRAGMENT_EVALUATE_H

#include "learner/fragment/store.h"

static inline BatchBits literal_value(const BatchBits *values, Literal literal)
{
    return batch_flip_if(values[literal_fragment(literal)], literal_negated(literal));
}

BatchBits batch_choose(BatchBits selector, BatchBits if_false, BatchBits if_true);
BatchBits batch_multiplexer(const BatchBits *address, int address_bits, const BatchBits *data);
BatchBits batch_majority(const BatchBits *inputs, int bits);

/* Fills in the values from fragment `first` on, given those before it. */
void store_evaluate(const FragmentStore *store, BatchBits *values, int first);

/* The same for many batches, given the attributes. The values lie by fragment, then by batch. */
void store_evaluate_columns(const FragmentStore *store, BatchBits *columns, int batches);

/* The naive evaluator: walks the tree for one instance, whose bit a is attribute a. Too slow for
 * nested concepts. */
bool literal_holds(const FragmentStore *store, Literal literal, const uint64_t *instance);

#endif
