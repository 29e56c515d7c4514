/* The rows of a file, encoded by a model's own tests. */
#ifndef MXOF_EXPLAIN_NEW_ROWS_H
#define MXOF_EXPLAIN_NEW_ROWS_H

#include "data/format.h"
#include "dataset/corpus.h"

/* Adds a line to `notices` for each thing that the user should know. Free `rows` in any case. */
bool new_rows_read(Examples *rows, const Encoding *encoding, const char *path, SheetFormat format,
                   Text *notices, MxofError *error);

#endif
