/* A column's mean, spread and range, by which MTL-ASELM and the read-out scale their inputs. */
#ifndef MXOF_TABLES_REGRESSION_STANDARDISE_H
#define MXOF_TABLES_REGRESSION_STANDARDISE_H

#include <math.h>

#include "tables/dataset/encoded_rows.h"

/* In standard deviations, so that one wild value does not decide a distance. */
enum { STANDARD_REACH = 4 };

/* All zeros has seen nothing. */
typedef struct {
    int count;
    double mean, squares; /* those of the distances from the mean */
    double low, high;
} Moments;

/* Welford's method. Missing values do not count, nor those that stand for infinity. */
static inline void moments_add(Moments *moments, double value)
{
    if (!(fabs(value) < (double)HUGE_NUMBER))
        return;
    const double step = value - moments->mean;
    moments->low = moments->count ? min_double(moments->low, value) : value;
    moments->high = moments->count ? max_double(moments->high, value) : value;
    moments->mean += step / ++moments->count;
    moments->squares += step * (value - moments->mean);
}

/* The inverse of the standard deviation, or 0 for a constant. */
static inline double moments_scale(const Moments *moments)
{
    return moments->squares > 1e-60 ? sqrt(moments->count / moments->squares) : 0;
}

/* A missing value counts as the mean. */
static inline double standard_score(double value, double mean, double scale)
{
    const double deviations = (value - mean) * scale;
    return isnan(deviations) ? 0
                             : max_double(-STANDARD_REACH, min_double(STANDARD_REACH, deviations));
}

#endif
