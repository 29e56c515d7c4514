/* Rows of text that print as aligned columns or as CSV. Start with {.columns = n}. */
#ifndef MXOF_BASE_TABLE_H
#define MXOF_BASE_TABLE_H

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    const char *text;
    bool numeric;
} TableCell;

typedef struct {
    int columns;
    TableCell *cells; /* the first row is the heading */
    int count, capacity;
    Arena arena;
} Table;

void table_text(Table *table, const char *text);

/* A cell that is aligned to the right, and that the program itself wrote. */
void table_number(Table *table, const char *format, ...) PRINTF_LIKE(2, 3);

/* Several text cells, separated by '|'. */
void table_texts(Table *table, const char *texts);

/* These two also free the table. */
void table_finish(Table *table, Text *out);
void table_finish_csv(Table *table, Text *out);

/* Adds users' text as one CSV cell that no spreadsheet will run as a formula. */
void csv_add_text(Text *out, const char *text);

#endif
