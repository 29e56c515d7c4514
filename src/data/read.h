/* Reading CSV, TSV, space-separated and ARFF files into a sheet. */
#ifndef MXOF_DATA_READ_H
#define MXOF_DATA_READ_H

#include "data/format.h"
#include "data/sheet.h"

typedef struct {
    const char *path;
    const char *content; /* in place of the file, unless NULL */
    SheetFormat format;
    WordList expected; /* names that would show a row to be the header */
} SheetSource;

/* Adds a file's rows. Columns are matched by name, or without a header by position. */
bool sheet_read(Sheet *sheet, const SheetSource *source, MxofError *error);

#endif
