/* Reading the labels of new rows, to score a model's answers. */
#ifndef MXOF_REPORT_EXPLAIN_SCORING_H
#define MXOF_REPORT_EXPLAIN_SCORING_H

#include "scenario/scenario.h"
#include "tables/dataset/new_rows.h"

/*
 * Finds each task's target among the columns. It is -1 for a task whose labels the file cannot
 * hold. If they are not `needed`, only a column that holds none of the model's classes is refused,
 * since the columns must then have been matched wrongly.
 */
bool scoring_find_targets(int columns[MAX_TASKS], const Scenario *scenario, NewRows *rows,
                          bool needed, const char *path, MxofError *error);

/* Returns whether the row has any label. */
bool scoring_read_labels(int8_t labels[MAX_TASKS], const Scenario *scenario, const Table *table,
                         const int columns[MAX_TASKS], int row);

/* The new rows' column for one of the training file's, or -1. */
int scoring_find_column(NewRows *rows, const Encoding *encoding, const char *name);

#endif
