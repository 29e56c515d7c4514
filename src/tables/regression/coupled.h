/*
 * Ridge regressions, one for each site, whose weights are expected to be alike as a matrix of
 * similarities says. They work from sums of products, so the number of rows does not matter.
 */
#ifndef MXOF_TABLES_REGRESSION_COUPLED_H
#define MXOF_TABLES_REGRESSION_COUPLED_H

#include "base/base.h"
#include "base/limits.h"

enum { MOST_FEATURES = 96 };

/* Of one site's rows. */
typedef struct {
    double products[MOST_FEATURES * MOST_FEATURES]; /* of features, with `features` to a row */
    double moments[MOST_FEATURES];                  /* of features and the target */
    double squares, rows;
} Sums;

typedef struct {
    int sites, features;
    const double *variances; /* of the features, which must be uncorrelated over all sites */
    const Sums *sums;
} Coupled;

/* `similarities` is by site and site, and `weights` by site and feature. False on failure. */
bool coupled_solve(Coupled coupled, const double *similarities, double penalty, double *weights);

/* The summed squared error of one site's weights. */
double sums_error(const Sums *sums, const double *weights, int features);

/* Turns a symmetric matrix into its eigenvectors, one to a row, by rising value. False on failure.
 */
bool eigen_decompose(double *matrix, int size, double *values);

#endif
