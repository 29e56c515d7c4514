/* Where to cut a column of numbers. */
#ifndef MXOF_TABLES_DATASET_THRESHOLDS_H
#define MXOF_TABLES_DATASET_THRESHOLDS_H

#include "tables/dataset/dataset.h"

/* Fills `cuts` in ascending order from the given rows alone. Returns how many, or -1. */
int thresholds_choose(Training training, int column, int most, double *cuts);

#endif
