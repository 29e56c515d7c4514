/* Rows of text that print as aligned columns or as CSV.  */
#ifndef MXOF_REPORT_OUTPUT_TEXT_TABLE_H
#define MXOF_REPORT_OUTPUT_TEXT_TABLE_H

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    const char *text;
    bool numeric, gap;
} TextCell;

typedef struct {
    int columns;
    TextCell *cells; /* the first row is the heading */
    int count, capacity;
    Arena arena;
} TextTable;

/* With the first headings, separated by '|'. A table without headings starts as {.columns = n}. */
TextTable text_table_new(const char *headings);

/* One more heading, before any row. */
void text_table_add_column(TextTable *table, const char *heading);

void text_table_add(TextTable *table, const char *text);

/* The same for a Text, which it frees. */
void text_table_take(TextTable *table, Text *text);

/* A cell that is aligned to the right, and that the program itself wrote. */
#define text_table_number(table, ...) text_table_number_if(table, true, __VA_ARGS__)

/* The same, or else a gap, which is a dash among columns and empty in CSV. */
void text_table_number_if(TextTable *table, bool known, const char *format, ...) PRINTF_LIKE(3, 4);

/* Such as 30,000. */
void text_table_count(TextTable *table, int64_t count);

/* Several text cells, separated by '|'. */
void text_table_add_all(TextTable *table, const char *texts);

/* These two also free the table. */
void text_table_finish(TextTable *table, Text *out);
void text_table_finish_csv(TextTable *table, Text *out);

/* Adds users' text as one CSV cell that no spreadsheet will run as a formula. */
void csv_add_text(Text *out, const char *text);

#endif
