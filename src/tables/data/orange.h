/* The two rows under the header of Orange's files, which give each column's type and use. */
#ifndef MXOF_TABLES_DATA_ORANGE_H
#define MXOF_TABLES_DATA_ORANGE_H

#include "tables/data/dialect.h"
#include "tables/data/table.h"

/* Declares what they say of the table's `columns`, and returns how many such rows there are. */
int orange_declare(Table *table, const int *columns, const Dialect *dialect);

#endif
