/* Reading CSV, TSV, space-separated and ARFF files into a sheet. */
#ifndef MXOF_DATA_READ_H
#define MXOF_DATA_READ_H

#include "data/lines.h"
#include "data/sheet.h"

typedef enum { HEADER_AUTO, HEADER_YES, HEADER_NO } HeaderChoice;
typedef enum {
    SEPARATOR_AUTO,
    SEPARATOR_COMMA,
    SEPARATOR_SEMICOLON,
    SEPARATOR_TAB,
    SEPARATOR_BAR,
    SEPARATOR_SPACE
} Separator;

extern const char *const header_names[], *const separator_names[], *const decimal_names[];

typedef struct {
    HeaderChoice header;
    Separator separator;
    DecimalMark decimal;
} SheetFormat;

typedef struct {
    const char *path;
    const char *content; /* in place of the file, unless NULL */
    SheetFormat format;
    const char *const *expected; /* names that would show a row to be the header */
    int expected_count;
} SheetSource;

/* Adds a file's rows. Columns are matched by name, or without a header by position. */
bool sheet_read(Sheet *sheet, const SheetSource *source, MxofError *error);

/* For the readers. */
bool delimited_read(Sheet *sheet, Lines *lines, const SheetSource *source);
bool arff_read(Sheet *sheet, Lines *lines);

/* The sheet's column for a file's column, given those before it. -1 on failure. */
int sheet_claim_column(Sheet *sheet, const int *claimed, int position, const char *name,
                       MxofError *error);

#endif
