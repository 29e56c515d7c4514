/* Settling a column's numbers: what their marks mean, and words that are quantities too. */
#ifndef MXOF_TABLES_DATA_QUANTITY_H
#define MXOF_TABLES_DATA_QUANTITY_H

#include "tables/data/table.h"

/* The mark that its numbers show, or else its usual one. */
DecimalMark quantity_decimal_mark(const Table *table);

/* Decides by the rest of the table whether the mark in 12.500 or 12,500 groups thousands. */
void quantity_settle_marks(Table *table, int column);

/* Whether it holds numbers, and no words but inf and -inf. */
bool quantity_has_only_infinities(const Column *column);

/* Refuses numbers whose commas and points could be read in two ways. */
bool quantity_check_marks(const Table *table, int column, MxofError *error);

/* Makes the words numbers, if all are dates, or all are numbers with one unit, as in 39.5 mm. */
bool quantity_read_words(Table *table, int column, DecimalMark decimal, MxofError *error);

#endif
