/* Weka's ARFF, with dense rows and sparse ones. */
#ifndef MXOF_DATA_ARFF_H
#define MXOF_DATA_ARFF_H

#include "data/lines.h"
#include "data/table.h"

/* Whether the first line that is not a comment is a declaration. */
bool arff_begins(Lines *lines);

bool arff_read(Table *table, Lines *lines);

#endif
