/* Dense matrices, a column after another, as LAPACK has them. */
#ifndef MXOF_TABLES_ASELM_MATRIX_H
#define MXOF_TABLES_ASELM_MATRIX_H

#include <math.h>

#include "base/base.h"

typedef struct {
    int rows, columns;
    double *values;
} Matrix;

/* Of zeros. The caller frees `values`. */
Matrix matrix_new(int rows, int columns);

static inline double *matrix_column(Matrix matrix, int column)
{
    return matrix.values + (size_t)column * (size_t)matrix.rows;
}

/* Gives a column mean 0 and length 1, or makes it all 0 if it is constant. */
void standardise(double *column, int rows);

/* The hidden neurons' activation. This is tanh, at a third of the library's cost. */
static inline double squash(double sum)
{
    return 1 - 2 / (exp(2 * sum) + 1);
}

#endif
