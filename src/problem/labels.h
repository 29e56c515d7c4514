/* From target columns to tasks, and each row's label in each. */
#ifndef MXOF_PROBLEM_LABELS_H
#define MXOF_PROBLEM_LABELS_H

#include "problem/dataset.h"

/* Spells out the scenario's tasks if it has none, and fills in the data set's labels. */
bool labels_assign(Dataset *dataset, Scenario *scenario, MxofError *error);

#endif
