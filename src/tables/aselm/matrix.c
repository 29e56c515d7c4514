#include "tables/aselm/matrix.h"

#include <cblas.h>
#include <lapacke.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"

#define LEAST_SPREAD 1e-9
#define LEAST_SINGULAR_SHARE 1e-10
/* A row that decides its own fit has leverage 1. Its error left out is then huge, but finite. */
#define LEAST_FREEDOM 1e-6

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

static void must_converge(lapack_int status)
{
    must(status != LAPACK_WORK_MEMORY_ERROR && status != LAPACK_TRANSPOSE_MEMORY_ERROR);
    if (status != 0)
        give_up(
            "LAPACK could not factorise a matrix; the data may hold numbers too large to square");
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
    must_converge(status);
    memcpy(weights, solution, (size_t)matrix.columns * sizeof *weights);
    free(factors);
    free(solution);
    free(pivots);
}

/* In an orthonormal basis, each column adds its square to the leverages, so one QR serves all. */
void matrix_press(Matrix matrix, const double *target, double *press)
{
    const int rows = matrix.rows;
    const Matrix basis = matrix_new(rows, matrix.columns + 1);
    double *reflectors = must_alloc((size_t)basis.columns, sizeof *reflectors);
    double *leverages = must_alloc((size_t)rows, sizeof *leverages);
    double *residuals = must_copy(target, (size_t)rows, sizeof *residuals);
    for (int i = 0; i < rows; i++)
        basis.values[i] = 1;
    memcpy(basis.values + rows, matrix.values,
           (size_t)rows * (size_t)matrix.columns * sizeof(double));
    must_converge(
        LAPACKE_dgeqrf(LAPACK_COL_MAJOR, rows, basis.columns, basis.values, rows, reflectors));
    must_converge(LAPACKE_dorgqr(LAPACK_COL_MAJOR, rows, basis.columns, basis.columns, basis.values,
                                 rows, reflectors));
    for (int k = 0; k < basis.columns; k++) {
        const double *direction = matrix_column(basis, k);
        cblas_daxpy(rows, -cblas_ddot(rows, direction, 1, residuals, 1), direction, 1, residuals,
                    1);
        press[k] = 0;
        for (int i = 0; i < rows; i++) {
            leverages[i] += direction[i] * direction[i];
            const double left_out = 1 - leverages[i] > LEAST_FREEDOM
                                        ? residuals[i] / (1 - leverages[i])
                                        : 1 / LEAST_FREEDOM;
            press[k] += left_out * left_out / rows;
        }
    }
    free(basis.values);
    free(reflectors);
    free(leverages);
    free(residuals);
}
