/*
 * Least squares, for the read-out and for the ELM. Where the rows leave the weights open, a ridge
 * penalty settles them, or else the least length does. coupled.h ties several ridge fits together.
 */
#ifndef MXOF_TABLES_REGRESSION_LEAST_SQUARES_H
#define MXOF_TABLES_REGRESSION_LEAST_SQUARES_H

#include "base/base.h"

/* The weights of least length, as the ELM's pseudo-inverse gives them. `features` is column by
 * column, and is spoiled. False when memory runs out. */
bool least_squares_shortest(double *weights, double *features, int rows, int width,
                            const double *target);

/* A ridge fit has several targets, and gives so many rows' fits when they are left out (PRESS). */
enum { CHECKED_ROWS = 800 };

/* All matrices are row by row. */
typedef struct {
    int rows, outputs;
    const float *targets; /* centred */
    const float *weights; /* of the rows */
    const int *units;     /* rows with equal ones are left out together; may be NULL */
} Regression;

typedef struct {
    float *coefficients; /* by feature, then output */
    float *left_out;     /* by row, then output, for the first `checked` rows */
    int checked;
    double error;   /* the mean square of what those miss */
    double penalty; /* as a share of a row's mean square length */
} Fit;

void fit_free(Fit *fit);

/* Both try the penalties, which end with 0, and are false when memory runs out. */

/* From the rows' products with one another, so a coefficient belongs to a row. `best` starts as all
 * zeros, or as an earlier fit, which stays unless a new one is better. */
bool ridge_by_kernel(Fit *best, Regression regression, const float *kernel,
                     const double *penalties);

/* From the rows' features, which it may change. `fit` starts as all zeros. */
bool ridge_by_features(Fit *fit, Regression regression, float *features, int width,
                       const double *penalties);

#endif
