#include "tables/aselm/matrix.h"

#include <cblas.h>

#include "base/must.h"

#define LEAST_SPREAD 1e-9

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
