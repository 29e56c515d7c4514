/* Ridge regression of several targets, with each row's fit when it is left out (PRESS). */
#ifndef MXOF_TABLES_READOUT_RIDGE_H
#define MXOF_TABLES_READOUT_RIDGE_H

#include "base/base.h"

/* All matrices are row by row. */
typedef struct {
    int rows, outputs;
    const float *targets; /* centred */
    const float *weights; /* of the rows */
} Regression;

typedef struct {
    float *coefficients; /* by feature, then output */
    float *left_out;     /* by row, then output, for the first `checked` rows */
    int checked;
    double error;   /* the mean square of what those miss */
    double penalty; /* as a share of a row's mean square length */
} Fit;

void fit_free(Fit *fit);

/*
 * Each keeps whichever is better: `best`, which starts as all zeros, or a fit with one of the
 * penalties, which end with 0. False when memory runs out.
 */

/* From the rows' products with one another. A coefficient then belongs to a row. */
bool ridge_by_kernel(Fit *best, Regression regression, const float *kernel,
                     const double *penalties);

/* From the rows' features, which it may change. */
bool ridge_by_features(Fit *best, Regression regression, float *features, int width,
                       const double *penalties);

#endif
