/* The declarations of an ARFF file, with those that MEKA and KEEL add. */
#ifndef MXOF_TABLES_DATA_ARFF_HEADER_H
#define MXOF_TABLES_DATA_ARFF_HEADER_H

#include "tables/data/arff_tokens.h"
#include "tables/data/lines.h"
#include "tables/data/table.h"

typedef struct {
    ColumnType type;
    const char *omitted;     /* what a sparse row means by leaving it out; "" for missing */
    const char *date_format; /* NULL for ISO 8601 */
    Vocabulary values;       /* of a category, as they are declared */
    bool numbers_are_words;  /* since two values, such as 1 and 01, would be the same number */
    bool reported;           /* an undeclared value has had its notice */
} ArffAttribute;

typedef struct {
    Table *table;
    Lines *lines;
    Tokens tokens;
    ArffAttribute attributes[MAX_COLUMNS + 1];
    int columns[MAX_COLUMNS + 1]; /* the table's, by attribute */
    int count;
    Arena arena;
} Arff;

/* Reads all up to and including @data. */
bool arff_read_header(Arff *arff);

#endif
