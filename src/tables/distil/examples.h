/* Rows of data as examples. */
#ifndef MXOF_TABLES_DISTIL_EXAMPLES_H
#define MXOF_TABLES_DISTIL_EXAMPLES_H

#include <stdlib.h>

#include "discover/examples.h"
#include "tables/dataset/split.h"

/* At most EXAMPLE_BATCHES batches of rows, with no labels yet. Their `inputs` are to be freed even
 * after a failure. */
bool examples_of_rows(Examples *examples, const EncodedRows *encoded, int attributes,
                      const int *rows, int count);
void examples_label(Examples *examples, const EncodedRows *encoded, const int *rows, int count,
                    int task);

int examples_in_both(const Examples *examples, const ExampleSet *a, const ExampleSet *b);

#endif
