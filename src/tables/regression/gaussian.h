/*
 * The Gaussian neuron of the read-out and of MTL-ASELM's pool. It is centred on a training row, in
 * standardised inputs, and gives exp(-sharpness * the mean squared distance from there).
 */
#ifndef MXOF_TABLES_REGRESSION_GAUSSIAN_H
#define MXOF_TABLES_REGRESSION_GAUSSIAN_H

#include "tables/regression/standardise.h"

enum { GAUSSIAN_WIDTHS = 7 };

/* From wide to narrow. */
static const float gaussian_sharpnesses[GAUSSIAN_WIDTHS] = {0.08F, 0.2F, 0.5F, 1.1F, 2.3F, 5, 11};

/* Products of tinier values would sink into slow denormals. */
static inline float gaussian_output(float exponent)
{
    return exponent < 12 ? expf(-exponent) : 0;
}

#endif
