/* Rows of text that print as aligned columns or as CSV. Start with {.columns = n}. */
#ifndef MXOF_REPORT_OUTPUT_TEXT_TABLE_H
#define MXOF_REPORT_OUTPUT_TEXT_TABLE_H

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    const char *text;
    bool numeric;
} TextCell;

typedef struct {
    int columns;
    TextCell *cells; /* the first row is the heading */
    int count, capacity;
    Arena arena;
} TextTable;

void text_table_add(TextTable *table, const char *text);

/* A cell that is aligned to the right, and that the program itself wrote. */
void text_table_number(TextTable *table, const char *format, ...) PRINTF_LIKE(2, 3);

/* Several text cells, separated by '|'. */
void text_table_add_all(TextTable *table, const char *texts);

/* These two also free the table. */
void text_table_finish(TextTable *table, Text *out);
void text_table_finish_csv(TextTable *table, Text *out);

/* Adds users' text as one CSV cell that no spreadsheet will run as a formula. */
void csv_add_text(Text *out, const char *text);

#endif
