#include "readout/sites.h"

#include <cblas.h>
#include <stdlib.h>

#include "readout/calibration.h"
#include "readout/site_features.h"

enum { PRIOR_ROWS = 4, CALIBRATED_ROWS = 16000, MOST_TESTS = 2048 };

#define TEMPERATURE 10.0  /* the squared error, in rows, by which a mix counts e times less */
#define LEAST_SLOPE 0.05F /* so that the rows are still ranked */

static const float widths[] = {0.02F, 0.1F, 0.3F, 0.8F};
static const double penalties[] = {300, 100, 30, 10, 3, 1, 0.3, 0.1};

static const double mixes[][2] = {{0, 0},     {0, 0.5}, {0, 0.9},   {0.5, 0},  {0.5, 0.5},
                                  {0.5, 0.9}, {0.8, 0}, {0.8, 0.7}, {0.95, 0}, {1, 0}};

/* Two sites' similarity is level + (1 - level) * trust * their agreement. */
typedef struct {
    bool on_tests;
    float width;
    double penalty, level, trust;
    double error;
} Setting;

typedef struct {
    SiteFeatures features;
    const ReadoutPlan *plan;
    Setting best;
    double weights[INNER_FOLDS + 1][MAX_TASKS * MOST_FEATURES];
    double blended[INNER_FOLDS + 1][MAX_TASKS * MOST_FEATURES];
    double agreement[MAX_TASKS * MAX_TASKS], similarities[MAX_TASKS * MAX_TASKS];
    bool failed;
} Tuner;

static void solve(Tuner *tuner, int fold, Setting setting)
{
    const SiteFeatures *features = &tuner->features;
    const int sites = features->sites;
    const uint64_t silent = tuner->plan->silent;
    for (int i = 0; i < sites * sites; i++)
        tuner->similarities[i] =
            i / sites == i % sites ? 1
            : bits_get(&silent, i / sites) || bits_get(&silent, i % sites)
                ? 0
                : setting.level + (1 - setting.level) * setting.trust * tuner->agreement[i];
    const Coupled coupled = {sites, features->features, features->variances,
                             &features->kept[fold * sites]};
    tuner->failed |=
        (tuner->plan->stop && *tuner->plan->stop) || tuner->failed ||
        !coupled_solve(coupled, tuner->similarities, setting.penalty, tuner->weights[fold]);
}

/* The correlations between what the sites learn alone. It is found afresh in each fold, or
 * strangers would seem to agree. */
static void find_agreement(Tuner *tuner, int fold, double penalty)
{
    const SiteFeatures *features = &tuner->features;
    const int count = features->features;
    double *weights = tuner->weights[fold];
    solve(tuner, fold, (Setting){.penalty = penalty});
    for (double *own = weights; own < weights + features->sites * count; own += count) {
        for (int f = 0; f < count; f++)
            own[f] *= sqrt(features->variances[f]);
        cblas_dscal(count, 1 / max_double(cblas_dnrm2(count, own, 1), 1e-12), own, 1);
    }
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, features->sites, features->sites, count, 1,
                weights, count, weights, count, 0, tuner->agreement, features->sites);
}

static double error_of_site(const Tuner *tuner, int site)
{
    const SiteFeatures *features = &tuner->features;
    double error = 0;
    for (int fold = 0; fold < INNER_FOLDS; fold++)
        error += sums_error(&features->held[fold * features->sites + site],
                            &tuner->weights[fold][site * features->features], features->features);
    return error;
}

static void fit_fold(Tuner *tuner, int fold, Setting setting)
{
    if (setting.trust > 0 || fold == INNER_FOLDS)
        find_agreement(tuner, fold, setting.penalty);
    solve(tuner, fold, setting);
}

static double try_setting(Tuner *tuner, Setting setting)
{
    for (int fold = 0; fold < INNER_FOLDS; fold++)
        fit_fold(tuner, fold, setting);
    setting.error = 0;
    for (int site = 0; site < tuner->features.sites; site++)
        setting.error += error_of_site(tuner, site);
    if (setting.error < tuner->best.error)
        tuner->best = setting;
    return setting.error;
}

/* From strong to weak, until the error has risen. */
static void try_penalties(Tuner *tuner, Setting setting)
{
    double last = INFINITY;
    for (int i = 0; i < COUNT_OF(penalties); i++) {
        setting.penalty = penalties[i];
        const double error = try_setting(tuner, setting);
        if (error > last)
            return;
        last = error;
    }
}

static bool use_neurons(Tuner *tuner, Setting setting)
{
    Neurons *neurons = &tuner->features.neurons;
    tuner->failed |= !neurons_place(neurons, tuner->plan->split, setting.on_tests);
    neurons->sharpness = setting.width / (float)neurons->inputs;
    tuner->failed = tuner->failed || !site_features_renew(&tuner->features);
    return !tuner->failed;
}

static bool has_other_tests(const Encoding *encoding)
{
    for (int i = 0; i < encoding->count; i++)
        if (encoding->columns[encoding->tests[i].column].number < 0)
            return encoding->count <= MOST_TESTS || !encoding->number_count;
    return false;
}

static void tune(Tuner *tuner)
{
    const Split *split = tuner->plan->split;
    const Pooling pooling = tuner->plan->pooling;
    Setting setting = {.level = pooling == POOL_ALL    ? 1
                                : pooling == POOL_NONE ? 0
                                                       : 0.6,
                       .trust = pooling == POOL_AS_FITS ? 0.5 : 0};
    for (int i = 0; i < 2 * COUNT_OF(widths); i++) {
        setting.on_tests = i >= COUNT_OF(widths);
        setting.width = widths[i % COUNT_OF(widths)];
        if ((setting.on_tests ? has_other_tests(&split->encoding)
                              : split->train.number_count > 0) &&
            use_neurons(tuner, setting))
            try_penalties(tuner, setting);
    }
    if (!use_neurons(tuner, tuner->best) || pooling != POOL_AS_FITS)
        return;
    setting = tuner->best;
    for (int i = 0; i < COUNT_OF(mixes); i++) {
        setting.level = mixes[i][0];
        setting.trust = mixes[i][1];
        try_setting(tuner, setting);
    }
    try_penalties(tuner, tuner->best);
}

/* A fold's weights for the neurons themselves, by neuron and then site, and the sites' offsets. */
static void express(const Tuner *tuner, int fold, float *weights, float *offsets)
{
    const SiteFeatures *features = &tuner->features;
    const int width = features->neurons.count;
    const double overall = cblas_ddot(features->sites, features->rates, 1, features->sizes, 1) /
                           cblas_dasum(features->sites, features->sizes, 1);
    for (int site = 0; site < features->sites; site++) {
        double own[MOST_FEATURES];
        cblas_dgemv(CblasRowMajor, CblasTrans, features->features, width, 1, features->basis, width,
                    &tuner->weights[fold][site * features->features], 1, 0, own, 1);
        const double size = features->sizes[site];
        const double rate =
            (size * features->rates[site] + PRIOR_ROWS * overall) / (size + PRIOR_ROWS);
        offsets[site] = (float)(rate - cblas_ddot(width, own, 1, features->centres[site], 1));
        for (int n = 0; n < width; n++)
            weights[n * features->sites + site] = (float)own[n];
    }
}

static bool calibrate(SiteFit *fit, const Tuner *tuner)
{
    const SiteFeatures *features = &tuner->features;
    const int rows = min_int(features->count, CALIBRATED_ROWS);
    const int width = features->neurons.count;
    float *scores = calloc(2 * (size_t)rows + 1, sizeof *scores);
    for (int fold = 0; scores && fold < INNER_FOLDS; fold++) {
        express(tuner, fold, fit->layer.weights, fit->offsets);
        for (int place = 0; place < rows; place++) {
            if (features->folds[place] != fold)
                continue;
            const int site = site_of_place(features, place);
            scores[place] =
                fit->offsets[site] + cblas_sdot(width, &features->fired[place * width], 1,
                                                fit->layer.weights + site, features->sites);
            scores[rows + place] =
                encoded_labels(&features->split->train, features->rows[place])[site];
        }
    }
    if (scores)
        calibration_of_label((Scores){rows, 1, scores, scores + rows}, 0, &fit->slope, &fit->shift);
    fit->slope = larger(fit->slope, LEAST_SLOPE);
    const bool ok = scores != NULL;
    free(scores);
    return ok;
}

/* With few rows the best mix is largely luck, so each counts by how likely it makes them. */
static void blend_mixes(Tuner *tuner)
{
    const int cells = tuner->features.sites * tuner->features.features;
    const double temperature =
        TEMPERATURE * max_double(tuner->best.error, 1e-9) / tuner->features.count;
    Setting setting = tuner->best;
    const double least = setting.error;
    double total = 0;
    for (int i = 0; i < COUNT_OF(mixes); i++) {
        setting.level = mixes[i][0];
        setting.trust = mixes[i][1];
        const double share =
            exp(min_double(50, (least - try_setting(tuner, setting)) / temperature));
        fit_fold(tuner, INNER_FOLDS, setting);
        for (int fold = 0; fold <= INNER_FOLDS; fold++)
            cblas_daxpy(cells, share, tuner->weights[fold], 1, tuner->blended[fold], 1);
        total += share;
    }
    for (int i = 0; i < (INNER_FOLDS + 1) * cells; i++)
        tuner->weights[i / cells][i % cells] = tuner->blended[i / cells][i % cells] / total;
}

static bool conclude(SiteFit *fit, Tuner *tuner)
{
    SiteFeatures *features = &tuner->features;
    const int sites = features->sites;
    if (tuner->plan->pooling == POOL_AS_FITS)
        blend_mixes(tuner);
    for (int fold = 0; tuner->plan->pooling != POOL_AS_FITS && fold <= INNER_FOLDS; fold++)
        fit_fold(tuner, fold, tuner->best);
    if (tuner->failed || !RESIZE(fit->layer.weights, 0, features->neurons.count * sites) ||
        !calibrate(fit, tuner))
        return false;
    express(tuner, INNER_FOLDS, fit->layer.weights, fit->offsets);
    for (int site = 0; site < sites; site++)
        fit->errors[site] = error_of_site(tuner, site) / max_double(features->sizes[site], 1e-9);
    for (int i = 0; i < sites * sites; i++)
        fit->agreement[i / sites][i % sites] =
            i / sites == i % sites ? 1 : (float)tuner->agreement[i];
    fit->layer.neurons = features->neurons;
    features->neurons = (Neurons){0};
    return true;
}

bool sites_fit(SiteFit *fit, const ReadoutPlan *plan)
{
    Tuner *tuner = calloc(1, sizeof *tuner);
    if (!tuner)
        return false;
    tuner->plan = plan;
    tuner->best =
        (Setting){!plan->split->train.number_count, widths[0], penalties[0], .error = INFINITY};
    bool ok = site_features_init(&tuner->features, plan);
    if (ok && tuner->features.count > 1) {
        tune(tuner);
        ok = !tuner->failed && conclude(fit, tuner);
    }
    site_features_free(&tuner->features);
    free(tuner);
    return ok;
}
