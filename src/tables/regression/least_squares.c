#include "tables/regression/least_squares.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_SINGULAR_SHARE 1e-10
#define LEAST_WEIGHT 1e-3F
#define LEAST_FREEDOM 1e-5F /* of a row that decides its own fit */

bool least_squares_shortest(double *weights, double *features, int rows, int width,
                            const double *target)
{
    const int longer = max_int(rows, width);
    double *solution = calloc((size_t)longer, sizeof *solution);
    lapack_int *pivots = calloc((size_t)width, sizeof *pivots);
    lapack_int rank;
    /* With valid sizes, it fails only for want of memory. */
    const bool ok = solution && pivots &&
                    LAPACKE_dgelsy(LAPACK_COL_MAJOR, rows, width, 1, features, rows,
                                   memcpy(solution, target, (size_t)rows * sizeof *target), longer,
                                   pivots, LEAST_SINGULAR_SHARE, &rank) == 0;
    if (ok)
        memcpy(weights, solution, (size_t)width * sizeof *weights);
    free(solution);
    free(pivots);
    return ok;
}

/* The normal equations, with an unknown for each feature or else for each row. */
typedef struct {
    Regression regression;
    int size, checked;
    const float *products, *sides;
    const float *features; /* scaled by the roots of the weights; NULL if the unknowns are rows */
    float *factor;         /* Cholesky's, in its lower triangle */
} Equations;

void fit_free(Fit *fit)
{
    free(fit->coefficients);
    free(fit->left_out);
    *fit = (Fit){0};
}

static float *floats(int rows, int columns)
{
    return calloc((size_t)rows * (size_t)columns + 1, sizeof(float));
}

static float weight_of(Regression regression, int row)
{
    return fmaxf(regression.weights[row], LEAST_WEIGHT);
}

/* False if the penalty is too low for single precision. */
static bool solve(const Equations *equations, double penalty, float *coefficients)
{
    const int size = equations->size;
    const int outputs = equations->regression.outputs;
    float *factor = equations->factor;
    const double trace = cblas_sasum(size, equations->products, size + 1);
    const float ridge = (float)(penalty * fmax(trace, 1e-6) / equations->regression.rows);
    for (int i = 0; i < size; i++) {
        cblas_scopy(i + 1, equations->products + i * size, 1, factor + i * size, 1);
        factor[i * size + i] +=
            ridge / (equations->features ? 1 : weight_of(equations->regression, i));
    }
    if (LAPACKE_spotrf_work(LAPACK_COL_MAJOR, 'U', size, factor, size) != 0)
        return false;
    cblas_scopy(size * outputs, equations->sides, 1, coefficients, 1);
    for (int pass = 0; pass < 2; pass++)
        cblas_strsm(CblasRowMajor, CblasLeft, CblasLower, pass ? CblasTrans : CblasNoTrans,
                    CblasNonUnit, size, outputs, 1, factor, size, coefficients, outputs);
    return true;
}

/*
 * What rows miss when they are left out together follows from one fit of all. It is their
 * coefficients over their block of the inverse; or with features, their residuals over the identity
 * less their block of the hat matrix. `vectors` has one for each checked row, whose products make
 * up that matrix.
 */
static bool leave_out(const Equations *equations, const float *vectors, const int *rows, int count,
                      Fit *fit)
{
    const Regression regression = equations->regression;
    const int size = equations->size;
    const int outputs = regression.outputs;
    const bool by_features = equations->features != NULL;
    float *own = floats(count, size + count + outputs);
    if (!own)
        return false;
    float *block = own + count * size;
    float *misses = block + count * count; /* by output, then row */
    for (int i = 0; i < count; i++) {
        const int row = rows[i];
        if (by_features)
            cblas_scopy(size, vectors + row * size, 1, own + i * size, 1);
        else
            cblas_scopy(size - row, vectors + row * size + row, size, own + i * size + row, 1);
        block[i * count + i] = by_features ? 1 + LEAST_FREEDOM : 0;
        for (int output = 0, cell = row * outputs; output < outputs; output++, cell++)
            misses[output * count + i] =
                by_features ? sqrtf(weight_of(regression, row)) * regression.targets[cell] -
                                  fit->left_out[cell]
                            : fit->coefficients[cell];
    }
    cblas_ssyrk(CblasRowMajor, CblasLower, CblasNoTrans, count, size, by_features ? -1 : 1, own,
                size, 1, block, count);
    const bool solved =
        LAPACKE_sposv_work(LAPACK_COL_MAJOR, 'U', count, outputs, block, count, misses, count) == 0;
    for (int i = 0; i < count * outputs; i++) {
        const int row = rows[i % count];
        const int cell = row * outputs + i / count;
        const float miss = misses[i] / (by_features ? sqrtf(weight_of(regression, row)) : 1);
        fit->left_out[cell] = solved ? regression.targets[cell] - miss : 0;
        fit->error += (double)regression.weights[row] *
                      pow((double)(regression.targets[cell] - fit->left_out[cell]), 2) /
                      (fit->checked * outputs);
    }
    free(own);
    return true;
}

/* It spoils the factor. */
static bool check(const Equations *equations, Fit *fit)
{
    const int size = equations->size;
    const int outputs = equations->regression.outputs;
    const int *units = equations->regression.units;
    float *whitened = floats(equations->features ? fit->checked : 0, size);
    int *rows = malloc((size_t)fit->checked * sizeof *rows);
    bool *done = calloc((size_t)fit->checked, sizeof *done);
    bool ok = whitened && rows && done;
    if (ok && equations->features) {
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, fit->checked, outputs, size, 1,
                    equations->features, size, fit->coefficients, outputs, 0, fit->left_out,
                    outputs);
        cblas_scopy(fit->checked * size, equations->features, 1, whitened, 1);
        cblas_strsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, fit->checked,
                    size, 1, equations->factor, size, whitened, size);
    } else if (ok) {
        LAPACKE_strtri_work(LAPACK_COL_MAJOR, 'U', 'N', size, equations->factor, size);
    }
    for (int first = 0; ok && first < fit->checked; first++) {
        int count = 0;
        for (int row = first; !done[first] && row < (units ? fit->checked : first + 1); row++)
            if (!units || units[row] == units[first])
                rows[count++] = row;
        for (int i = 0; i < count; i++)
            done[rows[i]] = true;
        ok = !count || leave_out(equations, equations->features ? whitened : equations->factor,
                                 rows, count, fit);
    }
    free(whitened);
    free(rows);
    free(done);
    return ok;
}

/* The error has one minimum over the penalties, so the search ends once it rises. */
static bool search(Fit *best, Equations equations, const double *penalties)
{
    const int outputs = equations.regression.outputs;
    equations.factor = floats(equations.size, equations.size);
    bool ok = equations.factor != NULL;
    bool rising = false;
    for (double last = INFINITY; ok && !rising && *penalties > 0; penalties++) {
        Fit fit = {floats(equations.size, outputs), floats(equations.checked, outputs),
                   equations.checked, 0, *penalties};
        ok = fit.coefficients && fit.left_out;
        const bool solved = ok && solve(&equations, *penalties, fit.coefficients) &&
                            (ok = check(&equations, &fit)) && isfinite(fit.error);
        rising = solved && fit.error > last;
        last = solved ? fit.error : last;
        const bool better = solved && (!best->coefficients || fit.error < best->error);
        fit_free(better ? best : &fit);
        if (better)
            *best = fit;
    }
    free(equations.factor);
    return ok;
}

bool ridge_by_kernel(Fit *best, Regression regression, const float *kernel, const double *penalties)
{
    const int rows = regression.rows;
    return search(best, (Equations){regression, rows, rows, kernel, regression.targets, NULL, NULL},
                  penalties);
}

/* With fewer rows than features, the rows' equations are the smaller. */
static bool by_rows(Fit *fit, Regression regression, const float *features, int width,
                    const double *penalties)
{
    const int rows = regression.rows;
    const int outputs = regression.outputs;
    float *kernel = floats(rows, rows);
    float *coefficients = floats(width, outputs);
    if (kernel)
        cblas_ssyrk(CblasRowMajor, CblasLower, CblasNoTrans, rows, width, 1, features, width, 0,
                    kernel, rows);
    const bool ok = kernel && coefficients && ridge_by_kernel(fit, regression, kernel, penalties);
    if (ok && fit->coefficients)
        cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, width, outputs, rows, 1, features,
                    width, fit->coefficients, outputs, 0, coefficients, outputs);
    free(fit->coefficients ? fit->coefficients : coefficients);
    fit->coefficients = fit->coefficients ? coefficients : NULL;
    free(kernel);
    return ok;
}

bool ridge_by_features(Fit *fit, Regression regression, float *features, int width,
                       const double *penalties)
{
    const int rows = regression.rows;
    const int outputs = regression.outputs;
    if (rows <= width)
        return by_rows(fit, regression, features, width, penalties);
    float *products = floats(1, width * (width + outputs) + rows * outputs);
    if (!products)
        return false;
    float *sides = products + width * width;
    float *targets = sides + width * outputs;
    for (int row = 0; row < rows; row++) {
        const float root = sqrtf(weight_of(regression, row));
        if (root != 1)
            cblas_sscal(width, root, features + row * width, 1);
        cblas_saxpy(outputs, root, regression.targets + row * outputs, 1, targets + row * outputs,
                    1);
    }
    cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, width, outputs, rows, 1, features, width,
                targets, outputs, 0, sides, outputs);
    cblas_ssyrk(CblasRowMajor, CblasLower, CblasTrans, width, rows, 1, features, width, 0, products,
                width);
    const bool ok = search(fit,
                           (Equations){regression, width, min_int(rows, CHECKED_ROWS), products,
                                       sides, features, NULL},
                           penalties);
    free(products);
    return ok;
}
