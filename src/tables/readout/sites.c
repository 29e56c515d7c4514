#include "tables/readout/sites.h"

#include <cblas.h>
#include <stdlib.h>

#include "tables/readout/calibration.h"
#include "tables/readout/site_features.h"

enum { SHARING_ROUNDS = 3, PRIOR_ROWS = 4, CALIBRATED_ROWS = 16000, MOST_TESTS = 2048 };

#define TEMPERATURE 5.0   /* the squared error, in rows, by which a mix counts e times less */
#define LEAST_SLOPE 0.05F /* so that the rows are still ranked */

/* The share of the error that narrower neurons must save, on top of ten rows' worth. */
#define BENDING_PRICE 0.03

#define OPPOSED (-0.1) /* as a mean agreement */

/* The first is so wide that the fit is nearly linear. */
static const float widths[] = {0.01F, 0.1F, 0.3F, 0.8F};
static const double penalties[] = {300, 100, 30, 10, 3, 1, 0.3, 0.1};

/*
 * Two sites' similarity is level + alone * their agreement + shared * their agreement once they
 * have shared. The last is sharper where small sites fall into clear groups, and misleads
 * elsewhere.
 */
typedef struct {
    double level, alone, shared;
} Mix;

static const Mix mixes[] = {{0, 0, 0},      {0, 0.5, 0},    {0, 0.9, 0},    {0, 0, 0.99},
                            {0.3, 0, 0.69}, {0.5, 0, 0},    {0.5, 0.25, 0}, {0.5, 0.45, 0},
                            {0.8, 0, 0},    {0.8, 0.14, 0}, {0.95, 0, 0},   {1, 0, 0}};

typedef struct {
    bool on_tests;
    float width;
    double penalty;
    Mix mix;
    double error;
} Setting;

typedef struct {
    SiteFeatures features;
    const ReadoutPlan *plan;
    Setting best;
    double *weights[INNER_FOLDS + 1];                    /* by site, then feature */
    float *scores, *labels;                              /* by place */
    double *agreement, *shared_agreement, *similarities; /* by site and site */
    bool failed;
} Tuner;

static void solve(Tuner *tuner, int fold, Mix mix, double penalty)
{
    const SiteFeatures *features = &tuner->features;
    const int sites = features->sites;
    const TaskSet silent = tuner->plan->silent;
    for (int i = 0; i < sites * sites; i++)
        tuner->similarities[i] =
            i / sites == i % sites ? 1
            : task_set_has(silent, i / sites) || task_set_has(silent, i % sites)
                ? 0
                : mix.level + mix.alone * tuner->agreement[i] +
                      mix.shared * tuner->shared_agreement[i];
    const Coupled coupled = {sites, features->features, features->variances,
                             &features->kept[fold * sites]};
    tuner->failed |= (tuner->plan->stop && *tuner->plan->stop) || tuner->failed ||
                     !coupled_solve(coupled, tuner->similarities, penalty, tuner->weights[fold]);
}

/* Between what the sites have just learned in that fold, which it spoils. */
static void correlate(Tuner *tuner, int fold, double *correlations)
{
    const SiteFeatures *features = &tuner->features;
    const int count = features->features;
    double *weights = tuner->weights[fold];
    for (double *own = weights; own < weights + features->sites * count; own += count) {
        for (int f = 0; f < count; f++)
            own[f] *= sqrt(features->variances[f]);
        cblas_dscal(count, 1 / max_double(cblas_dnrm2(count, own, 1), 1e-12), own, 1);
    }
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, features->sites, features->sites, count, 1,
                weights, count, weights, count, 0, correlations, features->sites);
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

/* Agreement is found afresh in each fold, or strangers would seem to agree. */
static void fit_fold(Tuner *tuner, int fold, Setting setting)
{
    const Mix mix = setting.mix;
    if (mix.alone > 0 || mix.shared > 0 || fold == INNER_FOLDS) {
        solve(tuner, fold, (Mix){0, 0, 0}, setting.penalty);
        correlate(tuner, fold, tuner->agreement);
    }
    for (int round = 0; mix.shared > 0 && round < SHARING_ROUNDS; round++) {
        solve(tuner, fold, round ? (Mix){.shared = 0.98} : (Mix){.alone = 0.9}, setting.penalty);
        correlate(tuner, fold, tuner->shared_agreement);
    }
    solve(tuner, fold, mix, setting.penalty);
}

static double try_setting(Tuner *tuner, Setting setting)
{
    for (int fold = 0; fold < INNER_FOLDS; fold++)
        fit_fold(tuner, fold, setting);
    setting.error = 0;
    for (int site = 0; site < tuner->features.sites; site++)
        setting.error += error_of_site(tuner, site);
    const double price =
        setting.width > tuner->best.width ? BENDING_PRICE + 10.0 / tuner->features.count : 0;
    if (setting.error * (1 + price) < tuner->best.error)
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

/* Among the first so many widths, on the numbers and on the tests. */
static void choose_neurons(Tuner *tuner, int width_count)
{
    Setting setting = tuner->best;
    const Split *split = tuner->plan->split;
    tuner->best.error = INFINITY;
    for (int i = 0; i < 2 * width_count; i++) {
        setting.on_tests = i >= width_count;
        setting.width = widths[i % width_count];
        if ((setting.on_tests ? has_other_tests(&split->encoding)
                              : split->train.number_count > 0) &&
            use_neurons(tuner, setting))
            try_penalties(tuner, setting);
    }
    use_neurons(tuner, tuner->best);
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

/* Scores the rows of one fold, by what was learned without them; or all, by what all taught. */
static void score_fold(SiteFit *fit, const Tuner *tuner, int fold)
{
    const SiteFeatures *features = &tuner->features;
    const int width = features->neurons.count;
    express(tuner, fold, fit->layer.weights, fit->offsets);
    for (int place = 0; place < features->count; place++) {
        if (fold != INNER_FOLDS && features->folds[place] != fold)
            continue;
        const int site = site_of_place(features, place);
        tuner->scores[place] =
            fit->offsets[site] + cblas_sdot(width, &features->fired[(size_t)place * (size_t)width],
                                            1, fit->layer.weights + site, features->sites);
        tuner->labels[place] = encoded_labels(&features->split->train, features->rows[place])[site];
    }
}

/* Fits the best setting, and leaves each row's score from without its own fold. */
static bool fit_best(SiteFit *fit, Tuner *tuner)
{
    const SiteFeatures *features = &tuner->features;
    for (int fold = 0; fold <= INNER_FOLDS; fold++)
        fit_fold(tuner, fold, tuner->best);
    if (tuner->failed)
        return false;
    for (int fold = 0; fold < INNER_FOLDS; fold++)
        score_fold(fit, tuner, fold);
    calibration_of_label(
        (Scores){min_int(features->count, CALIBRATED_ROWS), 1, tuner->scores, tuner->labels}, 0,
        &fit->slope, &fit->shift);
    fit->slope = larger(fit->slope, LEAST_SLOPE);
    int rows[MAX_TASKS] = {0};
    for (int place = 0; place < features->count; place++) {
        const int site = site_of_place(features, place);
        const double miss =
            (double)(tuner->labels[place] -
                     1 / (1 + expf(-fit->slope * tuner->scores[place] - fit->shift)));
        rows[site]++;
        fit->errors[site] += (miss * miss - fit->errors[site]) / rows[site];
    }
    return true;
}

/* Whether the sites, counted by their rows, disagree on the whole. */
static bool are_opposed(const Tuner *tuner)
{
    const SiteFeatures *features = &tuner->features;
    double sum = 0;
    for (int a = 0; a < features->sites; a++)
        for (int b = 0; b < a; b++)
            sum += features->sizes[a] * features->sizes[b] *
                   (tuner->agreement[a * features->sites + b] - OPPOSED);
    return sum < 0;
}

/* Otherwise a few rows cannot show that sites differ, and still less that they fall into groups. */
static double prior_odds(Mix mix, bool opposed)
{
    return opposed ? 1 : mix.shared > 0 ? 0.25 : 1 + 12 * pow(mix.level, 4);
}

/* With few rows the best mix is largely luck, so each counts by how likely it makes them. */
static void blend_mixes(Tuner *tuner)
{
    Setting setting = tuner->best;
    double errors[COUNT_OF(mixes)];
    tuner->best.error = INFINITY;
    for (int i = 0; i < COUNT_OF(mixes); i++) {
        setting.mix = mixes[i];
        errors[i] = try_setting(tuner, setting);
    }
    const double temperature =
        TEMPERATURE * max_double(tuner->best.error, 1e-9) / tuner->features.count;
    double total = 0;
    Mix sum = {0, 0, 0};
    const bool opposed = are_opposed(tuner);
    for (int i = 0; i < COUNT_OF(mixes); i++) {
        const double share =
            prior_odds(mixes[i], opposed) * exp((tuner->best.error - errors[i]) / temperature);
        total += share;
        sum = (Mix){sum.level + share * mixes[i].level, sum.alone + share * mixes[i].alone,
                    sum.shared + share * mixes[i].shared};
    }
    tuner->best.mix = (Mix){sum.level / total, sum.alone / total, sum.shared / total};
    tuner->best.error = INFINITY;
    try_penalties(tuner, tuner->best);
}

/* The share of ones, and the scores' gain in log-likelihood over always guessing it. */
static double gain_of_scores(const SiteFit *fit, const Tuner *tuner, double *rate)
{
    const int count = tuner->features.count;
    *rate = ((double)cblas_sasum(count, tuner->labels, 1) + 0.5) / (count + 1);
    double gain = 0;
    for (int place = 0; place < count; place++) {
        const double sign = 2 * (double)tuner->labels[place] - 1;
        gain -= log1p(exp(-sign * (double)(fit->slope * tuner->scores[place] + fit->shift))) +
                log(sign > 0 ? *rate : 1 - *rate);
    }
    return gain;
}

static bool tune_and_fit(SiteFit *fit, Tuner *tuner, int width_count)
{
    choose_neurons(tuner, width_count);
    if (tuner->plan->pooling == POOL_AS_FITS)
        blend_mixes(tuner);
    return fit_best(fit, tuner);
}

/*
 * A plain fit comes first, and two Newton steps then make the loss logistic. Narrow neurons wait
 * for the first step, or the bend of a probability would pass for a bend in the data.
 */
static bool fit_logistic(SiteFit *fit, Tuner *tuner)
{
    SiteFeatures *features = &tuner->features;
    if (!RESIZE(fit->layer.weights, 0, features->neurons.count * features->sites) ||
        !RESIZE(tuner->scores, 0, features->count) || !RESIZE(tuner->labels, 0, features->count) ||
        !tune_and_fit(fit, tuner, 1))
        return false;
    /* Scores that had seen their rows would sway the choices that follow. */
    site_features_reweigh(features, tuner->scores, fit->slope, fit->shift);
    if (!tune_and_fit(fit, tuner, COUNT_OF(widths)))
        return false;
    double rate;
    const float trust = calibration_trust(gain_of_scores(fit, tuner, &rate) - CHANCE_GAIN);
    score_fold(fit, tuner, INNER_FOLDS);
    site_features_reweigh(features, tuner->scores, fit->slope, fit->shift);
    if (!site_features_renew(features) || !fit_best(fit, tuner))
        return false;
    fit->slope *= trust;
    fit->shift = trust * fit->shift + (1 - trust) * (float)log(rate / (1 - rate));
    return true;
}

static void hand_over(SiteFit *fit, Tuner *tuner)
{
    const int sites = tuner->features.sites;
    express(tuner, INNER_FOLDS, fit->layer.weights, fit->offsets);
    for (int i = 0; i < sites * sites; i++) {
        fit->agreement[i] = i / sites == i % sites ? 1 : (float)tuner->agreement[i];
        fit->pulls[i] = (float)tuner->similarities[i];
    }
    fit->bent = tuner->best.width > widths[0];
    fit->layer.neurons = tuner->features.neurons;
    tuner->features.neurons = (Neurons){0};
}

bool sites_fit(SiteFit *fit, const ReadoutPlan *plan)
{
    static const Mix first_mixes[POOLINGS] = {
        [POOL_AS_FITS] = {0.6, 0.2, 0}, [POOL_ALL] = {1, 0, 0}};
    Tuner *tuner = calloc(1, sizeof *tuner);
    if (!tuner)
        return false;
    tuner->plan = plan;
    tuner->best = (Setting){!plan->split->train.number_count, widths[0], penalties[0],
                            first_mixes[plan->pooling], INFINITY};
    const int sites = plan->split->train.tasks;
    double *room =
        calloc((size_t)(sites * (3 * sites + (INNER_FOLDS + 1) * MOST_FEATURES)), sizeof *room);
    bool ok = room && site_features_init(&tuner->features, plan);
    if (ok && tuner->features.count > 1) {
        tuner->agreement = room;
        tuner->shared_agreement = room + sites * sites;
        tuner->similarities = room + 2 * sites * sites;
        for (int fold = 0; fold <= INNER_FOLDS; fold++)
            tuner->weights[fold] = room + sites * (3 * sites + fold * MOST_FEATURES);
        ok = fit_logistic(fit, tuner) && RESIZE(fit->agreement, 0, sites * sites) &&
             RESIZE(fit->pulls, 0, sites * sites);
        if (ok)
            hand_over(fit, tuner);
    }
    site_features_free(&tuner->features);
    free(tuner->scores);
    free(tuner->labels);
    free(room);
    free(tuner);
    return ok;
}
