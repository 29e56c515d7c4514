#include "learner/problem/sampler.h"

#include <stdlib.h>

/* A class is lifted to about this share of the draws, or to half of an even share if that is less.
 */
#define LEAST_SHARE 0.08

/* The weight of a row of each class of each task. */
static void weigh_classes(const Sampler *sampler, bool multiclass, double weights[MAX_TASKS][2])
{
    const int tasks = sampler->encoded->tasks;

    double counts[MAX_TASKS][3] = {{0}};
    for (int i = 0; i < sampler->count; i++)
        for (int task = 0; task < tasks; task++)
            counts[task][encoded_labels(sampler->encoded, sampler->rows[i])[task] - NO_LABEL] +=
                encoded_weight(sampler->encoded, sampler->rows[i]);
    int labelled = 0;
    for (int task = 0; task < tasks; task++)
        labelled += counts[task][1] + counts[task][2] > 0;
    const double least = fmin(LEAST_SHARE, (multiclass ? 0.5 : 0.25) / max_int(1, labelled));
    for (int task = 0; task < tasks; task++)
        for (int label = 0; label < 2; label++)
            weights[task][label] =
                fmax(1, least * sampler->count / fmax(1e-6, counts[task][label - NO_LABEL]));
}

bool sampler_init(Sampler *sampler, const Split *split, int task, const int *examples)
{
    const EncodedRows *encoded = &split->train;
    *sampler = (Sampler){.encoded = encoded, .task = task};
    bool *withheld = split_withhold(split, examples);
    if (!withheld || !RESIZE(sampler->rows, 0, encoded->count) ||
        !RESIZE(sampler->totals, 0, encoded->count)) {
        free(withheld);
        return false;
    }
    for (int row = 0; row < encoded->count; row++)
        if (encoded->sources[row] == split->task_sources[task] && !withheld[row])
            sampler->rows[sampler->count++] = row;
    free(withheld);
    double weights[MAX_TASKS][2];
    weigh_classes(sampler, split->multiclass, weights);
    double total = 0;
    double positive = 0;
    for (int i = 0; i < sampler->count; i++) {
        const int8_t *labels = encoded_labels(encoded, sampler->rows[i]);
        double weight = 1;
        for (int other = 0; other < encoded->tasks; other++)
            weight =
                labels[other] == NO_LABEL ? weight : fmax(weight, weights[other][labels[other]]);
        weight *= encoded_weight(encoded, sampler->rows[i]);
        sampler->totals[i] = total += weight;
        positive += labels[task] == 1 ? weight : 0;
    }
    sampler->positive_share = positive / fmax(1, total);
    return true;
}

void sampler_free(Sampler *sampler)
{
    free(sampler->rows);
    free(sampler->totals);
}

/* A binary search for each row, all in step, so that their reads from memory overlap. */
static void draw_rows(const Sampler *sampler, Random random, int rows[BATCH_SIZE])
{
    double points[BATCH_SIZE];
    int places[BATCH_SIZE] = {0};
    for (int i = 0; i < BATCH_SIZE; i++)
        points[i] = random_fine_unit(&random) * sampler->totals[sampler->count - 1];
    for (int left = sampler->count; left > 1; left -= left / 2)
        for (int i = 0; i < BATCH_SIZE; i++)
            places[i] += sampler->totals[places[i] + left / 2 - 1] <= points[i] ? left / 2 : 0;
    for (int i = 0; i < BATCH_SIZE; i++)
        rows[i] = sampler->rows[places[i]];
}

void sampler_draw(const Sampler *sampler, Random random, BatchBits *inputs, BatchBits *truth,
                  BatchBits *labelled)
{
    int rows[BATCH_SIZE];
    const int drawn = sampler->count ? BATCH_SIZE : 0;
    *truth = *labelled = (BatchBits){{0}};
    if (drawn)
        draw_rows(sampler, random, rows);
    for (int i = 0; i < drawn; i++) {
        const int8_t *labels = encoded_labels(sampler->encoded, rows[i]);
        if (labels[sampler->task] != NO_LABEL)
            bits_set(labelled->words, i);
        if (labels[sampler->task] == 1)
            bits_set(truth->words, i);
    }
    encoded_gather(sampler->encoded, rows, drawn, inputs);
}
