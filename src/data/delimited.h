/* CSV, TSV and space-separated text. */
#ifndef MXOF_DATA_DELIMITED_H
#define MXOF_DATA_DELIMITED_H

#include "data/format.h"
#include "data/lines.h"
#include "data/table.h"

bool delimited_read(Table *table, Lines *lines, TableFormat format, WordList expected);

#endif
