#include "tables/readout/neurons.h"

#include <cblas.h>
#include <math.h>
#include <stdlib.h>

#include "base/blas.h"
#include "base/statistics.h"
#include "tables/regression/gaussian.h"

enum { MOST_TESTS = 2048, QUARTILE_ROWS = 1024 };

/* A normal column then has a spread of about 1, and is hardly bent within its quartiles. */
#define SQUASHED_REACH 2.4F
#define SQUASHED_QUARTILES 0.675

static void standardise_row(const Neurons *neurons, const EncodedRows *encoded, int row, float *out)
{
    /* At this height, a test spreads about as much as a standardised number. */
    for (int a = 0; neurons->on_tests && a < neurons->inputs; a++)
        out[a] = bits_get(encoded_row(encoded, row), a) ? 2.4F : 0;
    for (int i = 0; !neurons->on_tests && i < neurons->inputs; i++) {
        const float score = (float)standard_score(encoded_numbers(encoded, row)[i],
                                                  neurons->means[i], neurons->scales[i]);
        out[i] = neurons->squashed ? SQUASHED_REACH * tanhf(score) : score;
    }
}

static bool make_room(Neurons *neurons, const EncodedRows *train)
{
    neurons->inputs = train->number_count;
    return RESIZE(neurons->rows, 0, neurons->count + 1) &&
           RESIZE(neurons->means, 0, neurons->inputs + 1) &&
           RESIZE(neurons->scales, 0, neurons->inputs + 1);
}

bool neurons_place(Neurons *neurons, const Split *split, bool on_tests)
{
    neurons->on_tests = on_tests;
    neurons->inputs = on_tests ? split->encoding.count : split->train.number_count;
    free(neurons->centres);
    neurons->centres =
        malloc(((size_t)neurons->count * (size_t)neurons->inputs + 1) * sizeof(float));
    for (int n = 0; neurons->centres && n < neurons->count; n++)
        standardise_row(neurons, &split->train, neurons->rows[n],
                        neurons->centres + (size_t)n * (size_t)neurons->inputs);
    return neurons->centres != NULL;
}

bool neurons_init(Neurons *neurons, const EncodedRows *train, const int *rows, int count)
{
    *neurons = (Neurons){.count = min_int(count, MOST_NEURONS)};
    if (!make_room(neurons, train))
        return false;
    for (int i = 0; i < neurons->inputs; i++) {
        Moments moments = {0};
        for (int r = 0; r < count; r++)
            moments_add(&moments, encoded_numbers(train, rows[r])[i]);
        neurons->means[i] = (float)moments.mean;
        neurons->scales[i] = (float)moments_scale(&moments);
    }
    for (int n = 0; n < neurons->count; n++)
        neurons->rows[n] = rows[n];
    return true;
}

void neurons_squash(Neurons *neurons, const EncodedRows *train, const int *rows, int count)
{
    neurons->squashed = true;
    for (int i = 0; i < train->number_count; i++) {
        double values[QUARTILE_ROWS];
        int known = 0;
        for (int r = 0; r < count && known < QUARTILE_ROWS; r++) {
            values[known] = (double)encoded_numbers(train, rows[r])[i];
            known += fabs(values[known]) < (double)HUGE_NUMBER;
        }
        sample_sort(values, known);
        const double range = known ? values[3 * known / 4] - values[known / 4] : 0;
        neurons->scales[i] =
            range > 1e-30 ? (float)((double)SQUASHED_QUARTILES / range) : neurons->scales[i] / 2;
        neurons->means[i] = known ? (float)sample_median(values, known) : 0;
    }
}

void neurons_free(Neurons *neurons)
{
    free(neurons->rows);
    free(neurons->means);
    free(neurons->scales);
    free(neurons->centres);
}

bool neurons_fire(const Neurons *neurons, int used, const EncodedRows *encoded, const int *rows,
                  int count, float *out)
{
    const int inputs = neurons->inputs;
    if (!blas_enter())
        return false;
    float *points = malloc((size_t)BATCH_SIZE * (size_t)inputs * sizeof *points);
    float lengths[MOST_NEURONS];
    for (int n = 0; n < used; n++)
        lengths[n] = cblas_sdot(inputs, neurons->centres + (size_t)n * (size_t)inputs, 1,
                                neurons->centres + (size_t)n * (size_t)inputs, 1);
    for (int first = 0; points && first < count; first += BATCH_SIZE) {
        const int size = min_int(BATCH_SIZE, count - first);
        for (int i = 0; i < size; i++)
            standardise_row(neurons, encoded, rows[first + i], points + (size_t)i * (size_t)inputs);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, size, used, inputs, -2, points, inputs,
                    neurons->centres, inputs, 0, out, used);
        for (int i = 0; i < size; i++, out += used) {
            const float *point = points + (size_t)i * (size_t)inputs;
            const float length = cblas_sdot(inputs, point, 1, point, 1);
            for (int n = 0; n < used; n++)
                out[n] = gaussian_output(neurons->sharpness * (out[n] + length + lengths[n]));
        }
    }
    blas_leave();
    const bool ok = points != NULL;
    free(points);
    return ok;
}

/* From wide to narrow, until PRESS rises. `best` gets the fit. */
static bool choose_width(Neurons *neurons, const EncodedRows *train, const int *rows,
                         Regression regression, float *room, Fit *best)
{
    static const double penalties[] = {1, 0.2, 0.03, 0.005, 0.0008, 0};
    float chosen = 1 / (float)neurons->inputs;
    bool ok = true;
    for (int i = neurons->on_tests; ok && i < GAUSSIAN_WIDTHS; i++) {
        const double before = best->coefficients ? best->error : (double)INFINITY;
        neurons->sharpness = gaussian_sharpnesses[i] / (float)neurons->inputs;
        ok = neurons_fire(neurons, regression.rows, train, rows, regression.rows, room) &&
             ridge_by_kernel(best, regression, room, penalties);
        if (best->error < before)
            chosen = neurons->sharpness;
        else if (gaussian_sharpnesses[i] > 1)
            break;
    }
    neurons->sharpness = chosen;
    return ok;
}

static bool choose_inputs(Neurons *neurons, const Split *split, const int *rows, Regression sample,
                          float *room, Fit *best)
{
    Fit other = {0};
    bool ok = !split->train.number_count ||
              (neurons_place(neurons, split, false) &&
               choose_width(neurons, &split->train, rows, sample, room, best));
    const float sharpness = neurons->sharpness;
    if (!ok || split->encoding.count > MOST_TESTS)
        return ok;
    ok = neurons_place(neurons, split, true) &&
         choose_width(neurons, &split->train, rows, sample, room, &other);
    const bool better =
        ok && other.coefficients && (!best->coefficients || other.error < best->error);
    fit_free(better ? best : &other);
    if (better)
        *best = other;
    else
        neurons->sharpness = sharpness;
    return ok && (better || neurons_place(neurons, split, false));
}

bool neurons_fit(Neurons *neurons, Fit *fit, const Split *split, const int *rows,
                 Regression regression)
{
    const EncodedRows *train = &split->train;
    float *room = malloc((size_t)regression.rows * (size_t)neurons->count * sizeof *room);
    Regression sample = regression;
    sample.rows = min_int(regression.rows, TUNING_ROWS);
    bool ok = room && choose_inputs(neurons, split, rows, sample, room, fit);
    if (ok && fit->coefficients && sample.rows < regression.rows) {
        const bool each_has_one = neurons->count == regression.rows;
        const double penalties[] = {each_has_one ? fmax(fit->penalty, 0.002)
                                                 : fmin(0.3, 3 * fit->penalty),
                                    each_has_one ? 0 : fmin(0.01, fit->penalty / 10), 0};
        /* A neuron that stands for several rows must be wider. */
        neurons->sharpness *= each_has_one ? 1 : 0.85F;
        fit_free(fit);
        ok = neurons_fire(neurons, neurons->count, train, rows, regression.rows, room) &&
             (each_has_one ? ridge_by_kernel(fit, regression, room, penalties)
                           : ridge_by_features(fit, regression, room, neurons->count, penalties));
    }
    free(room);
    return ok;
}

void neurons_archive(Neurons *neurons, const Split *split, Archive *archive)
{
    const EncodedRows *train = &split->train;
    archive_int(archive, &neurons->count, 0, MOST_NEURONS);
    if (neurons->count == 0 ||
        (archive_reading(archive) && !archive_allocated(archive, make_room(neurons, train))))
        return;
    archive_float(archive, &neurons->sharpness, 0, 100);
    archive_bool(archive, &neurons->on_tests);
    if (archive->format >= 3)
        archive_bool(archive, &neurons->squashed);
    archive_floats(archive, neurons->means, (size_t)train->number_count);
    archive_floats(archive, neurons->scales, (size_t)train->number_count);
    for (int n = 0; n < neurons->count; n++)
        archive_int(archive, &neurons->rows[n], 0, train->count - 1);
    if (archive_reading(archive) &&
        archive_require(archive, train->count > 0 && (neurons->on_tests || train->number_count)))
        archive_allocated(archive, neurons_place(neurons, split, neurons->on_tests));
}
