/* Splitting lines into records of trimmed cells, with libcsv. */
#ifndef MXOF_TABLES_DATA_RECORDS_H
#define MXOF_TABLES_DATA_RECORDS_H

#include <csv.h>

#include "base/memory.h"
#include "tables/data/lines.h"

typedef struct {
    struct csv_parser parser;
    Lines *lines;
    char separator; /* a space stands for any run of spaces and tabs */
    Text spaced;
    char *bytes, *free_bytes;
    char **cells;
    int count, capacity;
    int filled; /* cells that are not empty */
    int line;   /* where the record starts */
    int comments;
    int blank_rows, empty_lines; /* just before it. A blank row has separators or quotes. */
    bool complete;
    bool unclosed; /* the file ended inside quotes */
} Records;

/* Unless `quoted`, a quote is a character like any other. */
void records_init(Records *records, Lines *lines, char separator, bool quoted);
void records_free(Records *records);

/* Reads the next record that is neither empty nor a comment. False at the end or on failure. */
bool records_next(Records *records);

#endif
