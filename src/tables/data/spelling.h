/* Settling a column's words: which mean "missing", and which spellings are one value. */
#ifndef MXOF_TABLES_DATA_SPELLING_H
#define MXOF_TABLES_DATA_SPELLING_H

#include "base/words.h"
#include "tables/data/table.h"

typedef struct {
    WordList missing; /* if it is given, in place of the usual marks */
    bool exact;       /* every spelling is a value of its own */
} SpellingRules;

/* Afterwards the column has each word once, and none that no cell has. False when memory runs out.
 */
bool spelling_settle(Table *table, int column, SpellingRules rules);

/* What a user who types this means in a settled column. */
Value spelling_value(const Table *table, int column, const char *typed);

#endif
