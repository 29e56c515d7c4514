/*
 * A table with its meaning: which columns are features and of what type, and each row's label in
 * each task. It keeps the raw values; encoding them is left to each split into training and test
 * rows.
 */
#ifndef MXOF_TABLES_DATASET_DATASET_H
#define MXOF_TABLES_DATASET_DATASET_H

#include "base/limits.h"
#include "tables/dataset/columns.h"
#include "tables/dataset/spec.h"

enum { NO_LABEL = -1, TEST_SOURCE = MAX_TASKS + 1 };

typedef struct {
    Table table;
    ColumnRole *roles;
    int tasks;
    LabelSpec task_specs[MAX_TASKS];
    int8_t *labels;    /* by row, then task */
    uint16_t *sources; /* by row: 0 for the main file, 1 + task for a task's own, or TEST_SOURCE */
    uint16_t task_sources[MAX_TASKS];
    int group_column, site_column; /* or -1 */
    bool group_guessed;            /* it is an id that repeats, and nobody named it */
    bool has_main_file;
    bool by_site; /* its tasks are the values of a column */
    int *records; /* by row: the first row that it is a copy of, or else itself */
    int *units;   /* by row: the first row of its group or record, which no split parts it from */
    int chance_repeats; /* rows that have an earlier one's features, but are no copies */
    bool multiclass;    /* each row belongs to exactly one task */
    uint64_t hash;
} Dataset;

/* The rows that tests are chosen from. */
typedef struct {
    const Dataset *dataset;
    const int *rows;
    int count;
    int task; /* whose labels guide the choice, or NO_TASK for all */
} Training;

/* Accepts NULL. */
void dataset_free(Dataset *dataset);

/* Of what was understood, so every way of saving the same data gives the same hash. */
uint64_t dataset_hash(const Dataset *dataset);

/* Adds each row's value in a column to that row's hash. */
void dataset_hash_cells(const Dataset *dataset, int column, uint64_t *hashes);

static inline const int8_t *dataset_labels(const Dataset *dataset, int row)
{
    return dataset->labels + (size_t)row * (size_t)dataset->tasks;
}

bool dataset_row_is_labelled(const Dataset *dataset, int row);

static inline bool dataset_test_row_is_taught(const Dataset *dataset, int row)
{
    return dataset->sources[row] == TEST_SOURCE &&
           dataset->sources[dataset->records[row]] != TEST_SOURCE;
}

#endif
