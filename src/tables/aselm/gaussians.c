#include "tables/aselm/gaussians.h"

#include "tables/regression/gaussian.h"

enum { AMPLE_POOL = 4096 };

#define GOLDEN_STEP 0.6180339887498949

double gaussians_input(const Gaussians *gaussians, int input, double value)
{
    return standard_score(value, gaussians->means[input], gaussians->scales[input]);
}

void gaussians_standardise(Gaussians *gaussians, Matrix inputs)
{
    for (int input = 0; input < inputs.columns; input++) {
        double *column = matrix_column(inputs, input);
        Moments moments = {0};
        for (int row = 0; row < inputs.rows; row++)
            moments_add(&moments, column[row]);
        gaussians->means[input] = moments.mean;
        gaussians->scales[input] = moments_scale(&moments);
        for (int row = 0; row < inputs.rows; row++)
            column[row] = gaussians_input(gaussians, input, column[row]);
    }
}

int gaussians_per_mask(int masks, int rows)
{
    const int affordable = GAUSSIAN_POOL_MB * 1000000 / (int)sizeof(double) / rows;
    return clamp_int(min_int(AMPLE_POOL, affordable) / max_int(1, masks), 1, rows);
}

/* The classes take turns, so that a rare one has centres too. */
Gaussian gaussian_at(int place, const double *target, int rows)
{
    int centre = (int)(fmod(place * GOLDEN_STEP, 1) * rows);
    while ((target[centre] > 0) != place % 2)
        centre = (centre + 1) % rows;
    return (Gaussian){centre, (double)gaussian_sharpnesses[place / 2 % GAUSSIAN_WIDTHS]};
}

void gaussian_activate(double *restrict out, Matrix inputs, const Mask *mask, Gaussian gaussian)
{
    for (int input = 0; input < inputs.columns; input++) {
        if (!mask_has(mask, input))
            continue;
        const double *restrict column = matrix_column(inputs, input);
        const double centre = column[gaussian.centre];
        for (int row = 0; row < inputs.rows; row++)
            out[row] += (column[row] - centre) * (column[row] - centre);
    }
    const double sharpness = gaussian.sharpness / mask_count(mask, 0, inputs.columns);
    for (int row = 0; row < inputs.rows; row++)
        out[row] = (double)gaussian_output((float)(sharpness * out[row]));
}

void gaussians_note(Gaussians *gaussians, int rank, Matrix inputs, Gaussian gaussian)
{
    gaussians->ranked[rank] = gaussian;
    for (int input = 0; input < inputs.columns; input++)
        gaussians->centres[rank][input] = matrix_column(inputs, input)[gaussian.centre];
}
