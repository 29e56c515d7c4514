/* One instance of one's own making, to put to a task. */
#ifndef MXOF_REPORT_EXPLAIN_INSTANCE_H
#define MXOF_REPORT_EXPLAIN_INSTANCE_H

#include "learner/problem/domain.h"

/* Bit a is attribute a. */
typedef struct {
    uint64_t bits[MAX_ATTRIBUTES / WORD_BITS];
} Instance;

static inline void instance_flip(Instance *instance, int attribute)
{
    instance->bits[attribute / WORD_BITS] ^= UINT64_C(1) << attribute % WORD_BITS;
}

/* Always the same for one name. */
Instance instance_at_random(const char *name);

/* The instance, with each input that has a range or named values drawn afresh. Here and below,
 * `names` may be NULL. */
Instance instance_confined(Instance instance, const FormulaNames *names);

/* Flips an attribute, and then goes to the nearest instance that can occur. */
void instance_change(Instance *instance, const FormulaNames *names, int attribute);

/*
 * Puts each value's rank, from 0 in its range or list, in binary in its input's first attributes;
 * and back. A rank past the end gives the last value, and false.
 */
void instance_to_ranks(Instance *instance, const FormulaNames *names);
bool instance_from_ranks(Instance *instance, const FormulaNames *names);

/* The attributes that those ranks take. */
int group_rank_bits(const InputGroup *group);

/* Makes every instance of a batch the same. */
static inline void instance_spread(const Instance *instance, int attributes, BatchBits *inputs)
{
    for (int a = 0; a < attributes; a++)
        inputs[a] = batch_first(bits_get(instance->bits, a) ? BATCH_SIZE : 0);
}

#endif
