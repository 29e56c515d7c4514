/* Weka's ARFF, with dense rows and sparse ones. */
#ifndef MXOF_TABLES_DATA_ARFF_H
#define MXOF_TABLES_DATA_ARFF_H

#include "tables/data/lines.h"
#include "tables/data/table.h"

/* Whether the first line that is not a comment is a declaration. */
bool arff_begins(Lines *lines);

bool arff_read(Table *table, Lines *lines);

#endif
