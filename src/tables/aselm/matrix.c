#include "tables/aselm/matrix.h"

#include <cblas.h>
#include <lapacke.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"

#define LEAST_SPREAD 1e-9
#define LEAST_SINGULAR_SHARE 1e-10

Matrix matrix_new(int rows, int columns)
{
    return (Matrix){rows, columns, must_alloc((size_t)rows * (size_t)columns, sizeof(double))};
}

void standardise(double *column, int rows)
{
    double mean = 0;
    for (int i = 0; i < rows; i++)
        mean += column[i];
    mean /= rows;
    for (int i = 0; i < rows; i++)
        column[i] -= mean;
    const double length = sqrt(cblas_ddot(rows, column, 1, column, 1));
    cblas_dscal(rows, length > LEAST_SPREAD * sqrt(rows) ? 1 / length : 0, column, 1);
}

void matrix_solve(Matrix matrix, const double *target, double *weights)
{
    const int longer = max_int(matrix.rows, matrix.columns);
    double *factors =
        must_copy(matrix.values, (size_t)matrix.rows * (size_t)matrix.columns, sizeof(double));
    double *solution = must_alloc((size_t)longer, sizeof *solution);
    lapack_int *pivots = must_alloc((size_t)matrix.columns, sizeof *pivots);
    lapack_int rank;
    memcpy(solution, target, (size_t)matrix.rows * sizeof *target);
    const lapack_int status =
        LAPACKE_dgelsy(LAPACK_COL_MAJOR, matrix.rows, matrix.columns, 1, factors, matrix.rows,
                       solution, longer, pivots, LEAST_SINGULAR_SHARE, &rank);
    must(status == 0); /* with valid sizes, it fails only for want of memory */
    memcpy(weights, solution, (size_t)matrix.columns * sizeof *weights);
    free(factors);
    free(solution);
    free(pivots);
}
