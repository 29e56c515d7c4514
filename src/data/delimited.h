/* CSV, TSV and space-separated text. */
#ifndef MXOF_DATA_DELIMITED_H
#define MXOF_DATA_DELIMITED_H

#include "data/format.h"
#include "data/lines.h"
#include "data/sheet.h"

bool delimited_read(Sheet *sheet, Lines *lines, SheetFormat format, WordList expected);

#endif
