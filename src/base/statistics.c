#include "base/statistics.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b)
{
    return compare_numbers(*(const double *)a, *(const double *)b);
}

void sample_sort(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, ascending);
}

double sample_median(const double *sorted, int count)
{
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

double sample_mean(const double *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum / count;
}

double sample_deviation(const double *values, int count)
{
    const double mean = sample_mean(values, count);
    double squares = 0;
    for (int i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return count > 1 ? sqrt(squares / (count - 1)) : 0;
}
