/* Finding a model's columns in a new table, to score its answers or to name its rows. */
#ifndef MXOF_EXPLAIN_SCORING_H
#define MXOF_EXPLAIN_SCORING_H

#include "multitask/classify.h"
#include "scenario/scenario.h"

/* By name, or by number from 1. -1, with an error, if there is none. */
int scoring_find_column(const Table *table, const char *name, const char *path, MxofError *error);

/* Finds each task's target. */
bool scoring_find_targets(int columns[MAX_TASKS], const Scenario *scenario, const Table *table,
                          const char *path, MxofError *error);

/* Returns whether the row has any label. */
bool scoring_read_labels(int8_t labels[MAX_TASKS], const Scenario *scenario, const Table *table,
                         const int columns[MAX_TASKS], int row);

#endif
