/* Labelled instances that a task has seen, the newest first, and sets of them. */
#ifndef MXOF_DISCOVER_EXAMPLES_H
#define MXOF_DISCOVER_EXAMPLES_H

#include <stdlib.h>

#include "learner/fragment/evaluate.h"

/* 16,384 examples show a block that sways a label one time in 16. */
enum { EXAMPLE_BATCHES = 64 };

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
