/* A scenario as a table of numbers, which is what neural networks need. */
#ifndef MXOF_TABLES_ASELM_NUMERIC_ROWS_H
#define MXOF_TABLES_ASELM_NUMERIC_ROWS_H

#include "base/random.h"
#include "scenario/scenario.h"

enum { MAX_INPUTS = 256, MAX_SAMPLES = 100000, BOOLEAN_SAMPLES = 1000 };

typedef struct {
    int rows, features, tasks;
    double *values;     /* by row: the features, then the labels, main task first; NaN if missing */
    const char **names; /* of those columns */
    int *folds;         /* by row */
    Arena arena;
} NumericRows;

typedef struct {
    int main; /* the task */
    int64_t seed;
    int rows; /* at most so many, or 0 for all of a data set's or BOOLEAN_SAMPLES */
    int folds;
} Sampling;

/* The second of two classes is only the first's negation, and so is no secondary task. */
int numeric_rows_task_count(const Scenario *scenario);

/* Rows without the main task's label are left out. To be freed even after a failure. */
bool numeric_rows_of(NumericRows *numeric, const Scenario *scenario, Sampling sampling,
                     MxofError *error);

/*
 * Splits off one fold as `test`, or none for -1. Features are scaled so that the training rows span
 * 0 to 1, and a missing one becomes their mean. Both borrow the names.
 */
void numeric_split(const NumericRows *all, int fold, NumericRows *train, NumericRows *test);

void numeric_rows_free(NumericRows *numeric);

static inline int numeric_width(const NumericRows *numeric)
{
    return numeric->features + numeric->tasks;
}

static inline double *numeric_row(const NumericRows *numeric, int row)
{
    return numeric->values + (size_t)row * (size_t)numeric_width(numeric);
}

/* The main task's. */
static inline bool numeric_label(const NumericRows *numeric, int row)
{
    return numeric_row(numeric, row)[numeric->features] > 0;
}

/* The scenario's task behind a label. */
static inline int task_of_label(int label, int main)
{
    return label == 0 ? main : label - (label <= main);
}

#endif
