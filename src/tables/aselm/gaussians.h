/* Gaussian neurons for MTL-ASELM, our extension. Each measures its distance over the inputs of its
 * mask alone. */
#ifndef MXOF_TABLES_ASELM_GAUSSIANS_H
#define MXOF_TABLES_ASELM_GAUSSIANS_H

#include "tables/aselm/lars.h"
#include "tables/aselm/mask.h"

/* Beyond one for each mask, they take at most this much. */
enum { GAUSSIAN_POOL_MB = 100 };

typedef struct {
    int centre; /* a row */
    double sharpness;
} Gaussian;

/* The distance on each input at which it has fallen to 1/e. */
static inline double gaussian_width(Gaussian gaussian)
{
    return 1 / sqrt(gaussian.sharpness);
}

/* Those of a ranking, with what it takes to use them on other rows. */
typedef struct {
    double means[MAX_INPUTS], scales[MAX_INPUTS];
    Gaussian ranked[MAX_RANKED];
    double centres[MAX_RANKED][MAX_INPUTS]; /* standardised */
} Gaussians;

/* Standardises the inputs in place, and notes how. */
void gaussians_standardise(Gaussians *gaussians, Matrix inputs);

double gaussians_input(const Gaussians *gaussians, int input, double value);

/* How many the pool has for each mask. */
int gaussians_per_mask(int masks, int rows);

/* Its place in the pool decides its centre and width, so nothing is random. The target has both
 * signs. */
Gaussian gaussian_at(int place, const double *target, int rows);

/* Fills a column of zeros, from standardised inputs. */
void gaussian_activate(double *restrict out, Matrix inputs, const Mask *mask, Gaussian gaussian);

void gaussians_note(Gaussians *gaussians, int rank, Matrix inputs, Gaussian gaussian);

#endif
