/* CSV, TSV and space-separated text. */
#ifndef MXOF_TABLES_DATA_DELIMITED_H
#define MXOF_TABLES_DATA_DELIMITED_H

#include "tables/data/format.h"
#include "tables/data/lines.h"
#include "tables/data/table.h"

bool delimited_read(Table *table, Lines *lines, TableFormat format, WordList expected);

#endif
