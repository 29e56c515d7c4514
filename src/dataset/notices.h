/* All that was guessed, left out or looks wrong in a data set, a line each. */
#ifndef MXOF_DATASET_NOTICES_H
#define MXOF_DATASET_NOTICES_H

#include "dataset/corpus.h"

void dataset_add_notices(Text *out, const Dataset *dataset, const Corpus *corpus);

#endif
