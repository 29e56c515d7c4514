/* From target columns to tasks, and each row's label in each. */
#ifndef MXOF_TABLES_DATASET_LABELS_H
#define MXOF_TABLES_DATASET_LABELS_H

#include "tables/dataset/dataset.h"

/* Fills in the labels. Without tasks, it first makes them from the spec's targets, or else from the
 * file's own. */
bool labels_assign(Dataset *dataset, const DataSpec *spec, MxofError *error);

/* The task of the site that a cell names, or NO_TASK. */
int labels_find_site(const LabelSpec *specs, int count, Value value);

/*
 * Whether the target column of one more file holds this task's labels. Where tasks of several files
 * have that column, it is taken to belong with the data's main file.
 */
bool labels_can_be_tested(const LabelSpec *specs, const uint16_t *sources, int count, int task,
                          bool has_main_file);

#define LABELS_OF_NO_TASK                                                                          \
    "could be those of any task, since each has its own file with that column; name one of those " \
    "as the data's 'file'"

#endif
