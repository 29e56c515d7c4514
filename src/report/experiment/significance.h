/* Intervals and tests, all two-sided and at one level. */
#ifndef MXOF_REPORT_EXPERIMENT_SIGNIFICANCE_H
#define MXOF_REPORT_EXPERIMENT_SIGNIFICANCE_H

#include "base/base.h"

enum { FEWEST_FOR_A_VERDICT = 6 };
#define SIGNIFICANT 0.05

typedef struct {
    double low, high;
} Interval;

/* At least 95% sure to hold the median, from a sorted sample. NaN for fewer than 6 values. */
Interval median_interval(const double *sorted, int count);

/* The chance that Student's t is further from 0 than this. */
double student_p(double t, int degrees);

/* Student's 95% interval for the mean of independent values. NaN for fewer than 6. */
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

/* The fewest pairs with which that test can be significant, as one of so many. */
int wilcoxon_pairs_needed(int tests);

/* Holm's correction, in place, for having made that many tests. */
void holm_adjust(double *p, int count);

#endif
