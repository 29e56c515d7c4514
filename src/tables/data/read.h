/* Reading CSV, TSV, space-separated and ARFF files into a table. */
#ifndef MXOF_TABLES_DATA_READ_H
#define MXOF_TABLES_DATA_READ_H

#include "tables/data/format.h"
#include "tables/data/table.h"

typedef struct {
    const char *path;
    const char *content; /* in place of the file, unless NULL */
    TableFormat format;
    WordList expected;       /* names that would show a row to be the header */
    const MxofRows *numbers; /* in place of the file, unless NULL */
    const char *key;         /* a column to keep as it is written, or NULL */
} TableSource;

/* Adds a file's rows. Columns are matched by name, or without a header by position. */
bool table_read(Table *table, const TableSource *source, MxofError *error);

#endif
