/* From target columns to tasks, and each row's label in each. */
#ifndef MXOF_DATASET_LABELS_H
#define MXOF_DATASET_LABELS_H

#include "dataset/dataset.h"

/* Fills in the labels. Without tasks, it first makes them from `targets`, or else from the file's
 * own. */
bool labels_assign(Dataset *dataset, WordList targets, MxofError *error);

#endif
