/* New rows, encoded by a model's own tests. */
#ifndef MXOF_TABLES_DATASET_NEW_ROWS_H
#define MXOF_TABLES_DATASET_NEW_ROWS_H

#include "tables/data/read.h"
#include "tables/dataset/split.h"

typedef struct {
    EncodedRows encoded;
    Table table;              /* as it was read */
    int columns[MAX_COLUMNS]; /* the table's for each of the encoding's, or -1 */
} NewRows;

/* Adds a line to `notices` for each thing that the user should know. Free them in any case. */
bool new_rows_read(NewRows *rows, const Encoding *encoding, TableSource source, Text *notices,
                   MxofError *error);
void new_rows_free(NewRows *rows);

#endif
