/* All that was guessed, left out or looks wrong in a data set, a line each. */
#ifndef MXOF_TABLES_DATASET_NOTICES_H
#define MXOF_TABLES_DATASET_NOTICES_H

#include "tables/dataset/split.h"

void dataset_add_notices(Text *out, const Dataset *dataset, const Split *split);

#endif
