#include "tables/readout/site_features.h"

#include <cblas.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

#define FAINTEST 1e-5 /* of a direction, beside the strongest; fainter ones are rounding */

#define LEAST_SPREAD 0.02F /* of a label, so that one surprise cannot throw a Newton step */

static int site_of_row(const Split *split, int row)
{
    int site = 0;
    while (site < split->train.tasks && encoded_labels(&split->train, row)[site] == NO_LABEL)
        site++;
    return site;
}

int site_of_place(const SiteFeatures *features, int place)
{
    return site_of_row(features->split, features->rows[place]);
}

/* The rows of a unit go to one fold, at whatever sites they are. `unit_folds` is 1 + that. */
static void list_rows(SiteFeatures *features, const ReadoutPlan *plan, const bool *withheld,
                      uint8_t *unit_folds)
{
    const EncodedRows *train = &plan->split->train;
    Random random = random_stream(0, "", "sites");
    for (int row = 0; row < train->count; row++) {
        const int site = site_of_row(plan->split, row);
        if (withheld[row] || site == train->tasks || (plan->books && plan->books[site].count == 0))
            continue;
        const int place = random_below(&random, ++features->count);
        features->rows[features->count - 1] = features->rows[place];
        features->rows[place] = row;
    }
    int dealt[MAX_TASKS][2] = {{0}};
    for (int place = 0; place < features->count; place++) {
        const int site = site_of_place(features, place);
        const int label = encoded_labels(train, features->rows[place])[site] == 1;
        uint8_t *fold = &unit_folds[encoded_unit(train, features->rows[place])];
        if (*fold == 0)
            *fold = (uint8_t)(1 + (site + dealt[site][label]++) % INNER_FOLDS);
        features->folds[place] = (uint8_t)(*fold - 1);
        features->weights[place] = (float)encoded_weight(train, features->rows[place]);
        features->targets[place] = (float)label;
    }
}

bool site_features_init(SiteFeatures *features, const ReadoutPlan *plan)
{
    const EncodedRows *train = &plan->split->train;
    features->split = plan->split;
    features->sites = train->tasks;
    bool *withheld = split_withhold(plan->split, plan->examples);
    uint8_t *unit_folds = calloc((size_t)train->count + 1, sizeof *unit_folds);
    const bool ok = withheld && unit_folds && RESIZE(features->rows, 0, train->count + 1) &&
                    RESIZE(features->folds, 0, train->count + 1) &&
                    RESIZE(features->weights, 0, train->count + 1) &&
                    RESIZE(features->targets, 0, train->count + 1) &&
                    RESIZE(features->centres, 0, train->tasks) &&
                    RESIZE(features->held, 0, INNER_FOLDS * train->tasks) &&
                    RESIZE(features->kept, 0, (INNER_FOLDS + 1) * train->tasks);
    if (ok)
        list_rows(features, plan, withheld, unit_folds);
    free(withheld);
    free(unit_folds);
    if (!ok || !neurons_init(&features->neurons, train, features->rows, features->count))
        return false;
    neurons_squash(&features->neurons, train, features->rows, features->count);
    features->neurons.count = min_int(features->count, MOST_FEATURES);
    features->fired =
        malloc(((size_t)features->count * (size_t)features->neurons.count + 1) * sizeof(float));
    return features->fired != NULL;
}

void site_features_free(SiteFeatures *features)
{
    neurons_free(&features->neurons);
    free(features->rows);
    free(features->folds);
    free(features->weights);
    free(features->targets);
    free(features->fired);
    free(features->centres);
    free(features->held);
    free(features->kept);
}

static void sum_targets(SiteFeatures *features)
{
    memset(features->sizes, 0, sizeof features->sizes);
    memset(features->rates, 0, sizeof features->rates);
    for (int place = 0; place < features->count; place++) {
        const int site = site_of_place(features, place);
        features->sizes[site] += (double)features->weights[place];
        features->rates[site] += (double)(features->weights[place] * features->targets[place]);
    }
    for (int site = 0; site < features->sites; site++)
        features->rates[site] /= max_double(features->sizes[site], 1e-9);
}

/* Of the neurons' outputs and the target, each less its site's mean. */
static void sum_neurons(SiteFeatures *features)
{
    const int width = features->neurons.count;
    sum_targets(features);
    memset(features->centres, 0, (size_t)features->sites * sizeof *features->centres);
    memset(features->held, 0, (size_t)(INNER_FOLDS * features->sites) * sizeof(Sums));
    for (int pass = 0; pass < 2; pass++) {
        for (int place = 0; place < features->count; place++) {
            const int site = site_of_place(features, place);
            const double weight = (double)features->weights[place];
            double point[MOST_FEATURES];
            for (int n = 0; n < width; n++)
                point[n] = (double)features->fired[(size_t)place * (size_t)width + (size_t)n] -
                           pass * features->centres[site][n];
            if (pass == 0) {
                cblas_daxpy(width, weight / max_double(features->sizes[site], 1e-9), point, 1,
                            features->centres[site], 1);
                continue;
            }
            Sums *sums = &features->held[features->folds[place] * features->sites + site];
            const double target = (double)features->targets[place] - features->rates[site];
            cblas_dsyr(CblasRowMajor, CblasUpper, width, weight, point, 1, sums->products, width);
            cblas_daxpy(width, weight * target, point, 1, sums->moments, 1);
            sums->squares += weight * target * target;
            sums->rows += weight;
        }
    }
}

static void centre_empty_sites(SiteFeatures *features)
{
    const double total = cblas_dasum(features->sites, features->sizes, 1);
    for (int site = 0; site < features->sites; site++)
        for (int other = 0; features->sizes[site] == 0 && other < features->sites; other++)
            if (features->sizes[other] > 0)
                cblas_daxpy(features->neurons.count, features->sizes[other] / total,
                            features->centres[other], 1, features->centres[site], 1);
}

static void rotate(Sums *sums, const double *basis, int features, int width)
{
    double half[MOST_FEATURES * MOST_FEATURES];
    double moments[MOST_FEATURES];
    cblas_dsymm(CblasRowMajor, CblasRight, CblasUpper, features, width, 1, sums->products, width,
                basis, width, 0, half, width);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, features, features, width, 1, half, width,
                basis, width, 0, sums->products, features);
    cblas_dgemv(CblasRowMajor, CblasNoTrans, features, width, 1, basis, width, sums->moments, 1, 0,
                moments, 1);
    memcpy(sums->moments, moments, (size_t)features * sizeof *moments);
}

static void add_sums(Sums *total, const Sums *part, int size)
{
    cblas_daxpy(size * size, 1, part->products, 1, total->products, 1);
    cblas_daxpy(size, 1, part->moments, 1, total->moments, 1);
    total->squares += part->squares;
    total->rows += part->rows;
}

/* Nystroem's features, turned so that they are uncorrelated, and scaled to a total variance of 1.
 */
static bool choose_basis(SiteFeatures *features, Sums *all)
{
    const int width = features->neurons.count;
    double kernel[MOST_FEATURES * MOST_FEATURES];
    double values[MOST_FEATURES];
    for (int i = 0; i < width * width; i++)
        kernel[i] = (double)features->fired[i];
    if (!eigen_decompose(kernel, width, values))
        return false;
    int first = 0;
    while (first < width - 1 && values[first] < FAINTEST * values[width - 1])
        first++;
    for (int i = first; i < width; i++)
        cblas_dscal(width, 1 / sqrt(values[i]), &kernel[i * width], 1);
    const int count = features->features = width - first;
    rotate(all, &kernel[first * width], count, width);
    if (!eigen_decompose(all->products, count, features->variances))
        return false;
    const double total = max_double(cblas_dasum(count, features->variances, 1), 1e-12);
    for (int i = 0; i < count; i++)
        features->variances[i] = max_double(0, features->variances[i]) / total;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, count, width, count,
                sqrt(all->rows / total), all->products, count, &kernel[first * width], width, 0,
                features->basis, width);
    return true;
}

bool site_features_renew(SiteFeatures *features)
{
    const int width = features->neurons.count;
    const int sites = features->sites;
    if (!neurons_fire(&features->neurons, width, &features->split->train, features->rows,
                      features->count, features->fired))
        return false;
    sum_neurons(features);
    centre_empty_sites(features);
    Sums *all = memset(features->kept, 0, sizeof(Sums));
    for (int i = 0; i < INNER_FOLDS * sites; i++)
        add_sums(all, &features->held[i], width);
    if (!choose_basis(features, all))
        return false;
    memset(features->kept, 0, (size_t)((INNER_FOLDS + 1) * sites) * sizeof(Sums));
    for (int i = 0; i < INNER_FOLDS * sites; i++) {
        rotate(&features->held[i], features->basis, features->features, width);
        for (int fold = 0; fold <= INNER_FOLDS; fold++)
            if (fold != i / sites)
                add_sums(&features->kept[fold * sites + i % sites], &features->held[i],
                         features->features);
    }
    return true;
}

void site_features_reweigh(SiteFeatures *features, const float *scores, float slope, float shift)
{
    const EncodedRows *train = &features->split->train;
    double before = 0;
    double after = 0;
    for (int place = 0; place < features->count; place++) {
        const int row = features->rows[place];
        const float log_odds = slope * scores[place] + shift;
        const float chance = 1 / (1 + expf(-log_odds));
        const float spread = larger(chance * (1 - chance), LEAST_SPREAD);
        const float miss =
            (float)encoded_labels(train, row)[site_of_place(features, place)] - chance;
        before += (double)features->weights[place];
        features->weights[place] = spread * (float)encoded_weight(train, row);
        features->targets[place] = 0.5F + (log_odds + miss / spread) / 4;
        after += (double)features->weights[place];
    }
    cblas_sscal(features->count, (float)(before / after), features->weights, 1);
}
