/* Finding columns, and working out what they hold. */
#ifndef MXOF_TABLES_DATASET_COLUMNS_H
#define MXOF_TABLES_DATASET_COLUMNS_H

#include "base/words.h"
#include "tables/data/table.h"

typedef enum {
    COLUMN_BOOLEAN,
    COLUMN_CATEGORY,
    COLUMN_NUMBER,
    COLUMN_TARGET,
    COLUMN_IGNORED,
    COLUMN_IDENTIFIER,
    COLUMN_CONSTANT
} ColumnRole;

static inline bool role_is_feature(ColumnRole role)
{
    return role <= COLUMN_NUMBER;
}

typedef struct {
    int columns[MAX_COLUMNS];
    int count;
} ColumnList;

/* By name, by number from 1, or "last". -1, with the nearest name in the error, if there is none.
 */
int column_find(const Table *table, const char *name, MxofError *error);

/* The same for a list, which may have ranges such as 1-6. Each column comes once. */
bool columns_find(const Table *table, WordList names, ColumnList *list, MxofError *error);

/* Whether all its values say yes or no. */
bool column_is_boolean(const Table *table, int column);

/* Whether it can be one task's label: it says yes or no, or has two signs such as 1 and -1. */
bool column_is_label(const Table *table, int column);

/*
 * Lists, in order, the distinct values in some rows, or in all if `rows` is NULL. It stops at
 * `limit` + 1, for which `values` must have room.
 */
int column_values(const Table *table, int column, const int *rows, int row_count, int limit,
                  Value *values);

/* Whether it is named as an id or as whom a row is about, and has too many values for a category.
 */
bool column_names_subjects(const Table *table, int column);

/* Whether its words are too varied to be codes, and so may be dates or numbers with a unit. */
bool column_may_hold_quantities(const Table *table, int column);

/*
 * The role of a column that the user has said nothing of. Each file may use the same ids, so they
 * need to be distinct only among the longest file's rows.
 */
ColumnRole column_infer_role(const Table *table, int column, int longest_file);

/* For a column's name and one of its cells. */
#define DATES_IN_DOUBT                                                                             \
    "in '%s', day and month are ambiguous, as in '%.30s'. To read dates, add --data "              \
    "dates=day-first or dates=month-first"

/* Refuses a stray word among numbers, and marks that could be read in two ways. */
bool column_require_numbers(const Table *table, int column, MxofError *error);

#endif
