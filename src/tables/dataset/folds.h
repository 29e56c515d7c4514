/* Dividing rows so that each part has the same mix of labels, and no group or record is in two. */
#ifndef MXOF_TABLES_DATASET_FOLDS_H
#define MXOF_TABLES_DATASET_FOLDS_H

#include "base/random.h"
#include "tables/dataset/dataset.h"

enum { NO_FOLD = -1 };

/* A row as the dealer sees it. */
typedef struct {
    int unit;         /* rows of one unit stay together; NO_FOLD leaves the row out */
    uint64_t pattern; /* of its labels */
} FoldRow;

/* Gives each row a fold. Returns the number of units, or -1 when memory runs out. */
int folds_deal(const FoldRow *rows, int row_count, int folds, Random random, int *fold_of_row);

/* The same for a data set. Rows without labels, and those of a test file, get NO_FOLD. */
int folds_assign(const Dataset *dataset, int folds, Random random, int *fold_of_row);

/* Holds out the test file, and about a share of the rows of each file that it does not test. */
bool folds_hold_out(const Dataset *dataset, double share, Random random, bool *testing);

#endif
