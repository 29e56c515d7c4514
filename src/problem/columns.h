/* Finding columns, and working out what they hold. */
#ifndef MXOF_PROBLEM_COLUMNS_H
#define MXOF_PROBLEM_COLUMNS_H

#include "problem/dataset.h"

/* By name, or by number from 1. -1, with the nearest name in the error, if there is none. */
int column_find(const Sheet *sheet, const char *name, MxofError *error);

/* Whether all its values say yes or no. */
bool column_is_boolean(const Sheet *sheet, int column);

/*
 * Lists, in order, the distinct values in some rows, or in all if `rows` is NULL. It stops at
 * `limit` + 1, for which `values` must have room.
 */
int column_values(const Sheet *sheet, int column, const int *rows, int row_count, int limit,
                  Value *values);

/*
 * The role of a column that the user has said nothing of. Refuses a stray word among numbers. Each
 * file may use the same ids, so they need to be distinct only among the longest file's rows.
 */
bool column_infer_role(const Sheet *sheet, int column, int longest_file, ColumnRole *role,
                       MxofError *error);

bool column_require_numbers(const Sheet *sheet, int column, MxofError *error);

#endif
