/* Dividing rows so that each part has the same mix of labels, and no group is in two parts. */
#ifndef MXOF_DATASET_FOLDS_H
#define MXOF_DATASET_FOLDS_H

#include "base/random.h"
#include "dataset/dataset.h"

enum { NO_FOLD = -1 };

/* Gives each row a fold, or NO_FOLD for rows without labels. Returns the number of groups or rows.
 */
int folds_assign(const Dataset *dataset, int folds, Random random, int *fold_of_row);

/* Holds out the test file if there is one, and otherwise about a share of the rows. */
bool folds_hold_out(const Dataset *dataset, double share, Random random, bool *testing);

#endif
