/*
 * A task's mistakes on its remembered examples: each label less the chance that the task gave it.
 * They are rounded to a few levels, so that popcounts can correlate them with a column.
 */
#ifndef MXOF_DISCOVER_AUDITION_RESIDUAL_H
#define MXOF_DISCOVER_AUDITION_RESIDUAL_H

#include "discover/audition/recall.h"

enum { RECALL_BATCHES = RECALL_TRIALS / BATCH_SIZE, TOP_LEVEL = 4, LEVELS = 2 * TOP_LEVEL + 1 };

typedef struct {
    int batches;
    float values[RECALL_TRIALS];
    bool known[RECALL_TRIALS];

    /* For a close look: the examples at each level, from -TOP_LEVEL up. */
    BatchBits levels[LEVELS][RECALL_BATCHES];
    int level_sizes[LEVELS];

    /* For a glance: examples drawn by the size of their mistake, and its sign. */
    BatchBits drawn[RECALL_BATCHES], positive[RECALL_BATCHES];
    int drawn_within[RECALL_BATCHES + 1]; /* by the number of batches */
} Residual;

/* How well a column explains the mistakes. */
typedef struct {
    float z;     /* its correlation with them, in standard errors */
    float share; /* of their variance */
} Explained;

void residual_init(Residual *residual, const Mark *marks, int batches);

Explained residual_fit(const Residual *residual, const BatchBits *column);

/* Takes out what a column explains. */
void residual_remove(Residual *residual, const BatchBits *column);

#endif
