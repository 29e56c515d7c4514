/* One instance of one's own making, to put to a task. */
#ifndef MXOF_REPORT_EXPLAIN_INSTANCE_H
#define MXOF_REPORT_EXPLAIN_INSTANCE_H

#include "base/bits.h"
#include "base/random.h"
#include "learner/fragment/store.h"

/* Bit a is attribute a. */
typedef struct {
    uint64_t bits[MAX_ATTRIBUTES / WORD_BITS];
} Instance;

static inline void instance_flip(Instance *instance, int attribute)
{
    instance->bits[attribute / WORD_BITS] ^= UINT64_C(1) << attribute % WORD_BITS;
}

/* Always the same for one name. */
static inline Instance instance_at_random(const char *name)
{
    Random random = random_stream(0, name, "example");
    Instance instance;
    for (int w = 0; w < COUNT_OF(instance.bits); w++)
        instance.bits[w] = random_bits(&random);
    return instance;
}

/* Makes every instance of a batch the same. */
static inline void instance_spread(const Instance *instance, int attributes, BatchBits *inputs)
{
    for (int a = 0; a < attributes; a++)
        inputs[a] = batch_first(bits_get(instance->bits, a) ? BATCH_SIZE : 0);
}

#endif
