#include "tables/aselm/lars.h"

#include <cblas.h>
#include <stdlib.h>

#include "base/must.h"
#include "base/statistics.h"

/* Rounding must not decide between columns that are equal in theory. */
#define TIE 1e-9
#define LEAST_CORRELATION 1e-9
#define LEAST_NOVELTY 1e-10
/* A row that decides its own fit has leverage 1. Its error left out is then huge, but finite. */
#define LEAST_FREEDOM 1e-6

static void correlate(Matrix pool, const double *vector, double *products)
{
    cblas_dgemv(CblasColMajor, CblasTrans, pool.rows, pool.columns, 1, pool.values, pool.rows,
                vector, 1, 0, products, 1);
}

Lars *lars_new(Matrix pool, const double *target)
{
    Lars *lars = must_alloc(1, sizeof *lars);
    lars->pool = pool;
    lars->correlations = must_alloc((size_t)pool.columns, sizeof(double));
    lars->slopes = must_alloc((size_t)pool.columns, sizeof(double));
    lars->direction = must_alloc((size_t)pool.rows, sizeof(double));
    lars->spent = must_alloc((size_t)pool.columns, sizeof(bool));
    correlate(pool, target, lars->correlations);
    return lars;
}

void lars_free(Lars *lars)
{
    free(lars->correlations);
    free(lars->slopes);
    free(lars->direction);
    free(lars->spent);
    free(lars);
}

static void solve_triangle(const Lars *lars, bool transposed, double *vector)
{
    cblas_dtrsv(CblasRowMajor, CblasLower, transposed ? CblasTrans : CblasNoTrans, CblasNonUnit,
                lars->count, &lars->cholesky[0][0], MAX_RANKED, vector, 1);
}

/* Aims along the line that is equiangular to the columns taken. Their correlations then fall at 1.
 */
static void aim(Lars *lars)
{
    double weights[MAX_RANKED];
    for (int i = 0; i < lars->count; i++)
        weights[i] = copysign(1, lars->correlations[lars->order[i]]);
    solve_triangle(lars, false, weights);
    solve_triangle(lars, true, weights);
    for (int row = 0; row < lars->pool.rows; row++)
        lars->direction[row] = 0;
    for (int i = 0; i < lars->count; i++)
        cblas_daxpy(lars->pool.rows, weights[i], matrix_column(lars->pool, lars->order[i]), 1,
                    lars->direction, 1);
    correlate(lars->pool, lars->direction, lars->slopes);
}

/* How far the fit can move before the column's correlation, of either sign, reaches the level. */
static double catch_up(const Lars *lars, int column, double level)
{
    double soonest = INFINITY;
    for (int sign = -1; sign <= 1; sign += 2) {
        const double closing = 1 - sign * lars->slopes[column];
        if (closing > TIE)
            soonest = fmin(soonest, fmax(0, level - sign * lars->correlations[column]) / closing);
    }
    return soonest;
}

/* Adds the column's row to the Cholesky factor, unless those taken span it already. */
static bool extend_factor(Lars *lars, int column)
{
    const double *values = matrix_column(lars->pool, column);
    double *row = lars->cholesky[lars->count];
    for (int i = 0; i < lars->count; i++)
        row[i] =
            cblas_ddot(lars->pool.rows, matrix_column(lars->pool, lars->order[i]), 1, values, 1);
    solve_triangle(lars, false, row);
    const double novelty =
        cblas_ddot(lars->pool.rows, values, 1, values, 1) - cblas_ddot(lars->count, row, 1, row, 1);
    row[lars->count] = sqrt(fmax(novelty, 0));
    return novelty > LEAST_NOVELTY;
}

bool lars_next(Lars *lars)
{
    const int columns = lars->pool.columns;
    if (lars->count == MAX_RANKED || columns == 0)
        return false;
    const double level =
        fabs(lars->correlations[lars->count ? lars->order[0]
                                            : (int)cblas_idamax(columns, lars->correlations, 1)]);
    if (lars->count > 0)
        aim(lars);
    for (;;) {
        int next = -1;
        double step = level - LEAST_CORRELATION;
        for (int column = 0; column < columns; column++) {
            const double distance =
                lars->spent[column] ? (double)INFINITY : catch_up(lars, column, level);
            if (distance >= step - TIE * level)
                continue;
            step = distance;
            next = column;
        }
        if (next < 0)
            return false;
        lars->spent[next] = true;
        if (!extend_factor(lars, next))
            continue;
        cblas_daxpy(columns, -step, lars->slopes, 1, lars->correlations, 1);
        lars->order[lars->count++] = next;
        return true;
    }
}

/* Divided by the factor, the columns are orthonormal, and each adds its square to the leverages. */
void lars_press(const Lars *lars, const double *target, double *press)
{
    const int rows = lars->pool.rows;
    const double mean = sample_mean(target, rows);
    double weights[MAX_RANKED + 1] = {0};
    for (int k = 0; k < lars->count; k++)
        weights[k + 1] = cblas_ddot(rows, matrix_column(lars->pool, lars->order[k]), 1, target, 1);
    solve_triangle(lars, false, weights + 1);
    for (int row = 0; row < rows; row++) {
        double point[MAX_RANKED + 1] = {0};
        for (int k = 0; k < lars->count; k++)
            point[k + 1] = matrix_column(lars->pool, lars->order[k])[row];
        solve_triangle(lars, false, point + 1);
        double residual = target[row] - mean;
        double freedom = 1 - 1.0 / rows;
        for (int k = 0; k <= lars->count; k++) {
            residual -= weights[k] * point[k];
            freedom -= point[k] * point[k];
            const double miss = freedom > LEAST_FREEDOM ? residual / freedom : 1 / LEAST_FREEDOM;
            press[k] = (row ? press[k] : 0) + miss * miss / rows;
        }
    }
}
