/* Splitting lines into records of trimmed cells. Whatever has quotes is left to libcsv. */
#ifndef MXOF_DATA_RECORDS_H
#define MXOF_DATA_RECORDS_H

#include <csv.h>

#include "base/memory.h"
#include "data/lines.h"

typedef struct {
    struct csv_parser parser;
    Lines *lines;
    char separator; /* a space stands for any run of spaces and tabs */
    Text bytes;
    char **cells;
    int count, capacity;
    int filled; /* cells that are not empty */
    int line;   /* where the record starts */
    bool complete;
    bool unclosed; /* the file ended inside quotes */
} Records;

void records_init(Records *records, Lines *lines, char separator);
void records_free(Records *records);

/* Reads the next record that is neither empty nor a comment. False at the end or on failure. */
bool records_next(Records *records);

#endif
