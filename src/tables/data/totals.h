/* The row of totals that spreadsheets put under a table. */
#ifndef MXOF_TABLES_DATA_TOTALS_H
#define MXOF_TABLES_DATA_TOTALS_H

#include "tables/data/table.h"

/* Looks at the last row of a file, whose first is `first`. Drops it only if it does hold the sums.
 */
void totals_notice(Table *table, int first, const char *path, int line);

#endif
