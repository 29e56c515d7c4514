#include "tables/readout/ridge.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_CHECKED = 800 };

#define LEAST_WEIGHT 1e-3F

void fit_free(Fit *fit)
{
    free(fit->coefficients);
    free(fit->left_out);
    *fit = (Fit){0};
}

static bool fit_init(Fit *fit, Regression regression, int width, int checked, double penalty)
{
    *fit = (Fit){calloc((size_t)width * (size_t)regression.outputs + 1, sizeof(float)),
                 calloc((size_t)checked * (size_t)regression.outputs + 1, sizeof(float)), checked,
                 0, penalty};
    return fit->coefficients && fit->left_out;
}

/* Returns the fit's error. */
static double keep_better(Fit *best, Fit *fit, Regression regression)
{
    const int cells = fit->checked * regression.outputs;
    for (int i = 0; i < cells; i++)
        fit->error += (double)regression.weights[i / regression.outputs] *
                      pow((double)(regression.targets[i] - fit->left_out[i]), 2) / cells;
    const bool better = isfinite(fit->error) && (!best->coefficients || fit->error < best->error);
    const double error = fit->error;
    fit_free(better ? best : fit);
    if (better)
        *best = *fit;
    return error;
}

/* Of the lower triangle of a matrix with a ridge on its diagonal. False if that is too low for
 * single precision. */
static bool factorise(float *factor, const float *matrix, int size, double penalty,
                      const float *weights)
{
    double trace = 0;
    for (size_t i = 0; i < (size_t)size; i++)
        trace += (double)matrix[i * (size_t)size + i];
    for (size_t i = 0; i < (size_t)size; i++) {
        cblas_scopy((int)i + 1, matrix + i * (size_t)size, 1, factor + i * (size_t)size, 1);
        factor[i * (size_t)size + i] +=
            (float)(penalty * fmax(trace, 1e-6)) / (weights ? fmaxf(weights[i], LEAST_WEIGHT) : 1);
    }
    return LAPACKE_spotrf_work(LAPACK_COL_MAJOR, 'U', size, factor, size) == 0;
}

static void solve(const float *factor, int size, float *sides, int outputs)
{
    cblas_strsm(CblasRowMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, size, outputs, 1,
                factor, size, sides, outputs);
    cblas_strsm(CblasRowMajor, CblasLeft, CblasLower, CblasTrans, CblasNonUnit, size, outputs, 1,
                factor, size, sides, outputs);
}

/* A row's miss when it is left out is its coefficient over its diagonal entry of the inverse. */
static void fit_kernel(Fit *fit, Regression regression, float *factor)
{
    const int rows = regression.rows;
    const int outputs = regression.outputs;
    cblas_scopy(rows * outputs, regression.targets, 1, fit->coefficients, 1);
    solve(factor, rows, fit->coefficients, outputs);
    LAPACKE_strtri_work(LAPACK_COL_MAJOR, 'U', 'N', rows, factor, rows);
    for (int row = 0; row < rows; row++) {
        const float *column = factor + (size_t)row * (size_t)rows + row;
        const float inverse = cblas_sdot(rows - row, column, rows, column, rows);
        for (int i = row * outputs; i < (row + 1) * outputs; i++)
            fit->left_out[i] = regression.targets[i] - fit->coefficients[i] / inverse;
    }
}

/* The error has one minimum over the penalties, so the search ends once it rises. */
bool ridge_by_kernel(Fit *best, Regression regression, const float *kernel, const double *penalties)
{
    const int rows = regression.rows;
    float *factor = malloc((size_t)rows * (size_t)rows * sizeof *factor);
    bool ok = factor != NULL;
    for (double last = INFINITY; ok && *penalties > 0; penalties++) {
        Fit fit;
        ok = fit_init(&fit, regression, rows, rows, *penalties);
        if (!ok || !factorise(factor, kernel, rows, *penalties / rows, regression.weights)) {
            fit_free(&fit);
            continue;
        }
        fit_kernel(&fit, regression, factor);
        const double error = keep_better(best, &fit, regression);
        if (error > last)
            break;
        last = error;
    }
    free(factor);
    return ok;
}

static bool by_rows(Fit *best, Regression regression, const float *features, int width,
                    const double *penalties)
{
    const int rows = regression.rows;
    float *kernel = malloc((size_t)rows * (size_t)rows * sizeof *kernel);
    float *coefficients =
        malloc(((size_t)width * (size_t)regression.outputs + 1) * sizeof *coefficients);
    Fit fit = {0};
    if (kernel)
        cblas_ssyrk(CblasRowMajor, CblasLower, CblasNoTrans, rows, width, 1, features, width, 0,
                    kernel, rows);
    const bool ok = kernel && coefficients && ridge_by_kernel(&fit, regression, kernel, penalties);
    if (ok && fit.coefficients && (!best->coefficients || fit.error < best->error)) {
        cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, width, regression.outputs, rows, 1,
                    features, width, fit.coefficients, regression.outputs, 0, coefficients,
                    regression.outputs);
        fit_free(best);
        *best = fit;
        fit = (Fit){.coefficients = best->coefficients};
        best->coefficients = coefficients;
        coefficients = NULL;
    }
    fit_free(&fit);
    free(coefficients);
    free(kernel);
    return ok;
}

/* A row's miss when it is left out is its residual over 1 less its leverage. `room` takes the
 * checked rows. */
static void fit_features(Fit *fit, Regression regression, const float *features, int width,
                         const float *factor, float *room)
{
    const int outputs = regression.outputs;
    solve(factor, width, fit->coefficients, outputs);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, fit->checked, outputs, width, 1,
                features, width, fit->coefficients, outputs, 0, fit->left_out, outputs);
    cblas_scopy(fit->checked * width, features, 1, room, 1);
    cblas_strsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, fit->checked,
                width, 1, factor, width, room, width);
    for (int row = 0; row < fit->checked; row++, room += width) {
        const float freedom = fmaxf(1e-3F, 1 - cblas_sdot(width, room, 1, room, 1));
        const float scale = sqrtf(fmaxf(regression.weights[row], LEAST_WEIGHT));
        for (int i = row * outputs; i < (row + 1) * outputs; i++)
            fit->left_out[i] = regression.targets[i] -
                               (regression.targets[i] - fit->left_out[i] / scale) / freedom;
    }
}

/* Scales each row by the root of its weight. Then `gram` gets the features' products with one
 * another, and `sides` those with the targets. `room` is as large as the targets. */
static void multiply_out(Regression regression, float *features, int width, float *gram,
                         float *sides, float *room)
{
    const int outputs = regression.outputs;
    for (int row = 0; row < regression.rows; row++) {
        const float root = sqrtf(fmaxf(regression.weights[row], LEAST_WEIGHT));
        if (root != 1)
            cblas_sscal(width, root, features + (size_t)row * (size_t)width, 1);
        for (int i = row * outputs; i < (row + 1) * outputs; i++)
            room[i] = root * regression.targets[i];
    }
    cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, width, outputs, regression.rows, 1,
                features, width, room, outputs, 0, sides, outputs);
    cblas_ssyrk(CblasRowMajor, CblasLower, CblasTrans, width, regression.rows, 1, features, width,
                0, gram, width);
}

bool ridge_by_features(Fit *best, Regression regression, float *features, int width,
                       const double *penalties)
{
    const int rows = regression.rows;
    const int outputs = regression.outputs;
    if (rows <= width)
        return by_rows(best, regression, features, width, penalties);
    const size_t square = (size_t)width * (size_t)width;
    const int checked = min_int(rows, MOST_CHECKED);
    float *gram =
        calloc(2 * square + (size_t)(width * outputs + max_int(checked * width, rows * outputs)),
               sizeof *gram);
    if (!gram)
        return false;
    float *factor = gram + square;
    float *sides = factor + square;
    float *room = sides + (size_t)outputs * (size_t)width;
    multiply_out(regression, features, width, gram, sides, room);
    bool ok = true;
    for (double last = INFINITY; ok && *penalties > 0; penalties++) {
        Fit fit;
        ok = fit_init(&fit, regression, width, checked, *penalties);
        if (!ok || !factorise(factor, gram, width, *penalties / rows, NULL)) {
            fit_free(&fit);
            continue;
        }
        cblas_scopy(width * outputs, sides, 1, fit.coefficients, 1);
        fit_features(&fit, regression, features, width, factor, room);
        const double error = keep_better(best, &fit, regression);
        if (error > last)
            break;
        last = error;
    }
    free(gram);
    return ok;
}
