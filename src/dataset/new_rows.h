/* New rows, encoded by a model's own tests. */
#ifndef MXOF_DATASET_NEW_ROWS_H
#define MXOF_DATASET_NEW_ROWS_H

#include "data/read.h"
#include "dataset/split.h"

/* Adds a line to `notices` for each thing that the user should know. Free `rows` in any case. */
bool new_rows_read(EncodedRows *rows, const Encoding *encoding, TableSource source, Text *notices,
                   MxofError *error);

/* The same, and keeps the table as it was read, which is to be freed in any case too. */
bool new_rows_read_table(EncodedRows *rows, Table *table, const Encoding *encoding,
                         TableSource source, Text *notices, MxofError *error);

#endif
