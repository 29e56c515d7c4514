/* Columns whose numbers are codes, such as 038 and 250.10, and so are text as it is written. */
#ifndef MXOF_TABLES_DATA_CODES_H
#define MXOF_TABLES_DATA_CODES_H

#include "tables/data/table.h"

/* Makes its numbers words, if they show themselves to be codes. `named` says that the user has
 * given it a role in which they may well be. False when memory runs out. */
bool codes_recognise(Table *table, int column, bool named);

/* The same, whatever they look like. */
bool codes_read(Table *table, int column);

#endif
