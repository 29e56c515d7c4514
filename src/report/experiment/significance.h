/* Intervals and tests that assume nothing about the shape of a distribution. */
#ifndef MXOF_REPORT_EXPERIMENT_SIGNIFICANCE_H
#define MXOF_REPORT_EXPERIMENT_SIGNIFICANCE_H

#include "base/base.h"

enum { FEWEST_FOR_A_VERDICT = 6 };

typedef struct {
    double low, high;
} Interval;

/* At least 95% sure to hold the median, from a sorted sample. NaN for fewer than 6 values. */
Interval median_interval(const double *sorted, int count);

/* Student's 95% interval for the mean, which does lean on the central limit. NaN for fewer than 6
 * values. */
Interval mean_interval(const double *values, int count);

typedef struct {
    int pairs;           /* that differ */
    double above, below; /* the rank sums of the positive and the negative differences */
    double p;            /* two-sided */
} SignedRanks;

/*
 * Wilcoxon's signed-rank test. Differences of 0 are left out, and equal ones share their ranks.
 * The p-value is exact, ties and all, for up to 200 pairs; beyond that it is the normal one.
 */
SignedRanks wilcoxon_test(const double *differences, int count);

/* Holm's correction, in place, for having made that many tests. */
void holm_adjust(double *p, int count);

#endif
