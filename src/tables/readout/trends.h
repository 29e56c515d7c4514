/*
 * Whether sites really differ. For each column and site, this has the score statistic of the label
 * on the column, and its variance by chance, which groups of sites add up as in Peto's method.
 */
#ifndef MXOF_TABLES_READOUT_TRENDS_H
#define MXOF_TABLES_READOUT_TRENDS_H

#include "tables/dataset/split.h"

enum { ANY_ATTRIBUTE = -1 };

typedef struct {
    double score, variance;
} Trend;

typedef struct {
    int sites, count;
    int *of_attribute; /* the cuts on one column have one trend, and any other test has its own */
    Trend *items;      /* by site, then trend */
} Trends;

/* From the training rows. To be freed even after a failure, which is one of memory. */
bool trends_measure(Trends *trends, const Split *split);
void trends_free(Trends *trends);

/*
 * Whether two groups of sites differ in an attribute's trend, or with `others` empty whether it
 * is not 0. It is a test at 5% that can allow for having `picked` the groups and the attribute by
 * these same rows.
 */
bool trends_differ(const Trends *trends, int attribute, TaskSet some, TaskSet others, bool picked);

#endif
