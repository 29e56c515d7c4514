/* Labelled instances that a task has seen, and sets of them. */
#ifndef MXOF_DISCOVER_DISTIL_EXAMPLES_H
#define MXOF_DISCOVER_DISTIL_EXAMPLES_H

#include <stdlib.h>

#include "learner/fragment/evaluate.h"
#include "tables/dataset/split.h"

enum { EXAMPLE_BATCHES = 64 };

typedef struct {
    BatchBits batches[EXAMPLE_BATCHES];
} ExampleSet;

typedef struct {
    int attributes;
    int batches;
    BatchBits *inputs; /* by batch, then attribute */
    ExampleSet classes[2];
    bool certain; /* they are a truth table, or all that there are, so no answer may get one wrong
                     to be shorter */
} Examples;

static inline const BatchBits *examples_inputs(const Examples *examples, int batch)
{
    return examples->inputs + (size_t)batch * (size_t)examples->attributes;
}

/* At most EXAMPLE_BATCHES batches of rows, with no labels yet. Their `inputs` are to be freed even
 * after a failure. */
bool examples_of_rows(Examples *examples, const EncodedRows *encoded, int attributes,
                      const int *rows, int count);
void examples_label(Examples *examples, const EncodedRows *encoded, const int *rows, int count,
                    int task);

int examples_in_both(const Examples *examples, const ExampleSet *a, const ExampleSet *b);

/* How many a function gets wrong that is 1 on just that set. */
int examples_wrong(const Examples *examples, const ExampleSet *ones);

/* Where a formula holds. False when memory runs out. */
bool examples_evaluate(const Examples *examples, const FragmentStore *store, Literal formula,
                       ExampleSet *ones);

#endif
