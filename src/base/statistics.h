/* Statistics of small samples. Infinity stands for a run that never got there. */
#ifndef MXOF_BASE_STATISTICS_H
#define MXOF_BASE_STATISTICS_H

#include "base/base.h"

void sample_sort(double *values, int count);

/* Of a sorted sample. */
double sample_median(const double *sorted, int count);

double sample_mean(const double *values, int count);

/* With n - 1 degrees of freedom; 0 for a single value. */
double sample_deviation(const double *values, int count);

#endif
