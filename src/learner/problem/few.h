/* The few examples that are all that a task is ever taught. It is scored on other inputs. */
#ifndef MXOF_LEARNER_PROBLEM_FEW_H
#define MXOF_LEARNER_PROBLEM_FEW_H

#include "base/bits.h"
#include "base/random.h"

enum { MOST_FEW_EXAMPLES = 4096 };

typedef struct {
    int count; /* 0 for a task that is taught fresh examples */
    int attributes;
    BatchBits *inputs; /* by batch, then attribute */
    BatchBits labels[MOST_FEW_EXAMPLES / BATCH_SIZE];
    uint64_t *hashes; /* of their inputs, in ascending order */
} FewExamples;

/* Room for `most`. They are to be freed even after a failure. */
bool few_init(FewExamples *few, int attributes, int most);
void few_free(FewExamples *few);

/* Adds the wanted instances of a batch that are new, until there are `most`. */
void few_gather(FewExamples *few, const BatchBits *inputs, BatchBits labels, BatchBits wanted,
                int most);

/* The instances of a batch that are among them. */
BatchBits few_recognise(const FewExamples *few, const BatchBits *inputs);

/* Puts a random example in each of those places of a batch, and returns their labels. */
BatchBits few_deal(const FewExamples *few, BatchBits places, BatchBits *inputs, Random *random);

static inline int few_batches(const FewExamples *few)
{
    return (few->count + BATCH_SIZE - 1) / BATCH_SIZE;
}

#endif
