/*
 * A scenario's data with its meaning: which columns are features and of what type, and each row's
 * label in each task. It keeps the raw values; encoding them is left to each split into training
 * and test rows.
 */
#ifndef MXOF_PROBLEM_DATASET_H
#define MXOF_PROBLEM_DATASET_H

#include "data/value.h"
#include "scenario/scenario.h"

typedef enum {
    COLUMN_BOOLEAN,
    COLUMN_CATEGORY,
    COLUMN_NUMBER,
    COLUMN_TARGET,
    COLUMN_IGNORED,
    COLUMN_IDENTIFIER,
    COLUMN_CONSTANT
} ColumnRole;

enum { NO_LABEL = -1, TEST_SOURCE = MAX_TASKS + 1 };

typedef struct Dataset {
    Sheet sheet;
    ColumnRole *roles;
    int tasks;
    int8_t *labels;   /* by row, then task */
    uint8_t *sources; /* by row: 0 for the main file, 1 + task for a task's own, or TEST_SOURCE */
    uint8_t task_sources[MAX_TASKS];
    int group_column; /* or -1 */
    bool multiclass;  /* each row belongs to exactly one task */
    uint64_t hash;
} Dataset;

/* Reads the scenario's files, and gives it a task per class or label if it has none. */
Dataset *dataset_load(Scenario *scenario, MxofError *error);
void dataset_free(Dataset *dataset);

static inline bool role_is_feature(ColumnRole role)
{
    return role <= COLUMN_NUMBER;
}

static inline const int8_t *dataset_labels(const Dataset *dataset, int row)
{
    return dataset->labels + (size_t)row * (size_t)dataset->tasks;
}

#endif
