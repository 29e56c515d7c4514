/*
 * Rows with the same features. Where they are copies of one record, a split that parts them would
 * test a model on what it was taught. Where a table has few possible inputs they also arise by
 * chance, and are then separate observations.
 */
#ifndef MXOF_TABLES_DATASET_REPEATS_H
#define MXOF_TABLES_DATASET_REPEATS_H

#include "tables/dataset/dataset.h"

/* Sets `found` if two rows of one file or site have the same value. False when memory runs out. */
bool repeats_within_files(const Dataset *dataset, int column, bool *found);

/* Fills in `records` and `units`. False when memory runs out. */
bool repeats_find(Dataset *dataset);

/* Says what was found, and what is done about it. */
void repeats_add_notices(Text *out, const Dataset *dataset);

#endif
