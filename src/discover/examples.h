/* Labelled instances that a task has seen, the newest first, and sets of them. */
#ifndef MXOF_DISCOVER_EXAMPLES_H
#define MXOF_DISCOVER_EXAMPLES_H

#include <stdlib.h>

#include "learner/fragment/evaluate.h"

/* 2,048 examples show a part that sways a label one time in 4, and 16,384 one time in 16. */
enum { FIRST_BATCHES = 8, EXAMPLE_BATCHES = 64 };

typedef struct {
    BatchBits batches[EXAMPLE_BATCHES];
} ExampleSet;

typedef struct {
    int attributes;
    int batches;
    BatchBits *inputs; /* by batch, then attribute */
    ExampleSet classes[2];
} Examples;

static inline const BatchBits *examples_inputs(const Examples *examples, int batch)
{
    return examples->inputs + (size_t)batch * (size_t)examples->attributes;
}

#endif
