/* How a delimited file is laid out, judged by its first records. */
#ifndef MXOF_TABLES_DATA_DIALECT_H
#define MXOF_TABLES_DATA_DIALECT_H

#include "tables/data/format.h"
#include "tables/data/records.h"

enum { DIALECT_RECORDS = 200 };

typedef struct {
    const char **cells;
    int count, filled;
} DialectRow;

typedef struct {
    Separator separator;
    DialectRow rows[DIALECT_RECORDS];
    int count;
    int width;    /* the commonest number of cells */
    int agreeing; /* rows of that width */
    int titles;   /* rows above the table */
    bool headed;
    bool header_in_doubt;
    Arena arena;
} Dialect;

/* `expected` has names that would show a row to be the header. Free the arena in any case. */
bool dialect_find(Dialect *dialect, Lines *lines, TableFormat format, WordList expected);

char dialect_separator(const Dialect *dialect);

static inline const char *dialect_cell(const Dialect *dialect, int row, int column)
{
    return row < dialect->count && column < dialect->rows[row].count
               ? dialect->rows[row].cells[column]
               : "";
}

#endif
