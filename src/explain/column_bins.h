/* A column of data as the learner sees it: the few ranges or categories that its tests tell apart.
 */
#ifndef MXOF_EXPLAIN_COLUMN_BINS_H
#define MXOF_EXPLAIN_COLUMN_BINS_H

#include "dataset/encoding.h"
#include "explain/ballot.h"

typedef struct {
    const Encoding *encoding;
    int first, tests; /* all of the column's */
    int count;        /* of bins */
    bool ranges;      /* the tests are rising thresholds */
} ColumnBins;

/* Of the column that an attribute tests. */
ColumnBins column_bins(const Encoding *encoding, int attribute);

/* The bin of an encoded row, or -1 if its value is missing or new. */
int column_bins_find(const ColumnBins *bins, const uint64_t *row);

/* Whether one of the column's attributes holds in a bin. */
bool column_bins_holds(const ColumnBins *bins, int bin, int attribute);

/* Such as "<= 2.5", or a category. */
void column_bins_label(Text *out, const ColumnBins *bins, int bin);

static inline const char *column_bins_name(const ColumnBins *bins)
{
    return bins->encoding->columns[bins->encoding->tests[bins->first].column].name;
}

#endif
