/* A column of data as the learner sees it: the few ranges or categories that its tests tell apart.
 */
#ifndef MXOF_REPORT_EXPLAIN_COLUMN_BINS_H
#define MXOF_REPORT_EXPLAIN_COLUMN_BINS_H

#include "tables/dataset/split.h"

enum { MOST_BINS = 16 };

typedef struct {
    const Split *split;
    int first, tests;    /* all of the column's */
    int rows[MOST_BINS]; /* a training row of each bin, in the order of their values */
    int count;
} ColumnBins;

/* Of the column that an attribute tests. */
ColumnBins column_bins(const Split *split, int attribute);

/* The bin of a training row, or -1 if it is too rare to have one. */
int column_bins_find(const ColumnBins *bins, int row);

/* Whether one of the column's attributes holds in a bin. */
static inline bool column_bins_holds(const ColumnBins *bins, int bin, int attribute)
{
    return bin < bins->count &&
           bits_get(encoded_row(&bins->split->train, bins->rows[bin]), attribute);
}

/* Such as "<=2.5", or a category. */
void column_bins_label(Text *out, const ColumnBins *bins, int bin);

static inline const char *column_bins_name(const ColumnBins *bins)
{
    const Encoding *encoding = &bins->split->encoding;
    return encoding->columns[encoding->tests[bins->first].column].name;
}

#endif
