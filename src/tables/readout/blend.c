#include "tables/readout/blend.h"

#include <math.h>
#include <string.h>

#include "tables/readout/calibration.h"

enum { HONEST_ROWS = 8000 }; /* too many for the rules to fit their noise */

#define LIST_OPTIMISM 1.3 /* by which a list's error on its own rows is too low */

#define LEAST_OTHERS 0.2F /* the share from which the other parts can calibrate alone */
#define CAUTION 0.4F      /* how far overfitted rules lower the confidence */

/* Powers of the ratio of the rules' PRESS to the other part's error; see weigh_parts. */
#define NEURONS_LEAD 0.05
#define LIST_LAG 0.35

/*
 * The rules were bred on these very rows, so even their PRESS is too kind, and far too kind with
 * noise. It is replaced by the error of the better of the other two parts: less than a
 * list's, which is a rule too, and a little more than the neurons'.
 */
static void weigh_parts(const Group *group, float shares[READOUT_PARTS], double *optimism)
{
    double errors[READOUT_PARTS];
    memcpy(errors, group->errors, sizeof errors);
    errors[PART_LIST] *= LIST_OPTIMISM;
    const double trusted = fmin(errors[PART_NEURONS], errors[PART_LIST]);
    if (errors[PART_RULES] < trusted)
        errors[PART_RULES] =
            trusted * pow(errors[PART_RULES] / trusted,
                          trusted == errors[PART_NEURONS] ? -NEURONS_LEAD : LIST_LAG);
    *optimism = group->errors[PART_RULES] / errors[PART_RULES];
    const double least = fmin(trusted, errors[PART_RULES]);
    float total = 0;
    for (int part = 0; part < READOUT_PARTS; part++)
        total += shares[part] = (float)pow(least / errors[part], 3);
    for (int part = 0; part < READOUT_PARTS; part++)
        shares[part] /= total;
}

/* Ridge shrinks the score of a class with few examples, which would then never win. This stretches
 * it back. */
static float stretch_of(Scores scores, int output)
{
    enum { MOST_STRETCH = 10 };
    double sums[2] = {0, 0};
    double counts[2] = {0, 0};
    for (int i = 0; i < scores.rows * scores.outputs; i++) {
        sums[i % scores.outputs == output] += (double)(scores.labels[i] * scores.scores[i]);
        counts[i % scores.outputs == output] += (double)scores.labels[i];
    }
    const double typical = sums[0] / fmax(1, counts[0]);
    return (float)fmax(
        1, typical / fmax(sums[1] / fmax(1, counts[1]), fmax(1e-3, typical / MOST_STRETCH)));
}

/* Where they can, the other parts' scores stand in for those of the rules. */
static void calibrate(Group *group, Readout *readout, const int *examples,
                      const float shares[READOUT_PARTS], double optimism)
{
    const int outputs = group->regression.outputs;
    const float others = shares[PART_NEURONS] + shares[PART_LIST];
    const float honesty = fminf(1, (float)group->regression.rows / HONEST_ROWS);
    const float own = shares[PART_RULES] * (others > LEAST_OTHERS ? honesty : 1);
    float *mixed = group->scores[PART_RULES];
    for (int i = 0; i < group->checked * outputs; i++)
        mixed[i] = group->means[i % outputs] +
                   (own * mixed[i] + shares[PART_NEURONS] * group->scores[PART_NEURONS][i] +
                    shares[PART_LIST] * group->scores[PART_LIST][i]) /
                       (own + others);
    const Scores scores = {group->checked, outputs, mixed, group->labels};
    const float caution = 1 - CAUTION * shares[PART_RULES] * (1 - honesty) * (1 - (float)optimism);
    const float common = readout->split->multiclass ? caution * calibration_of_classes(scores) : 0;
    for (int output = 0; output < outputs; output++) {
        const int task = group->tasks[output];
        readout->slopes[task] = examples[task] ? common * stretch_of(scores, output) : common;
        if (!readout->split->multiclass)
            calibration_of_label(scores, output, &readout->slopes[task], &readout->shifts[task]);
    }
}

/* Draws each probability towards the base rate, by the chance that there is nothing to learn. */
static void temper(const Group *group, Readout *readout)
{
    const bool multiclass = readout->split->multiclass;
    const int outputs = group->regression.outputs;
    double best = -(double)INFINITY;
    for (int output = 0; multiclass && output < outputs; output++)
        best = max_double(best, group->evidence[output] - log(max_int(1, outputs - 1)));
    for (int output = 0; group->regression.rows < HONEST_ROWS && output < outputs; output++) {
        const int task = group->tasks[output];
        const float trust = calibration_trust(multiclass ? best : group->evidence[output]);
        const float rows = (float)group->regression.rows;
        const float rate = (group->means[output] * rows + 0.5F) / (rows + 1);
        readout->slopes[task] *= trust;
        readout->shifts[task] = trust * readout->shifts[task] +
                                (1 - trust) * logf(multiclass ? rate : rate / (1 - rate));
    }
}

void blend_parts(Group *group, Readout *readout, const int *examples, NeuronLayer *layer)
{
    const int outputs = group->regression.outputs;
    float shares[READOUT_PARTS];
    double optimism;
    weigh_parts(group, shares, &optimism);
    for (int output = 0; output < outputs; output++) {
        const int task = group->tasks[output];
        for (int r = 0; r < readout->hidden.count; r++)
            readout->rule_weights[r * readout->tasks + task] =
                shares[PART_RULES] * group->rule_weights[r * outputs + output];
        for (int n = 0; layer && n < layer->neurons.count; n++)
            layer->weights[n * readout->tasks + task] =
                shares[PART_NEURONS] * layer->fit.coefficients[n * outputs + output];
        readout->list_weights[task] = shares[PART_LIST];
        readout->offsets[task] = (1 - shares[PART_LIST]) * group->means[output] +
                                 shares[PART_RULES] * group->rule_offsets[output];
        task_set_add(&readout->answering, task);
        if (layer)
            task_set_add(&layer->tasks, task);
    }
    calibrate(group, readout, examples, shares, optimism);
    temper(group, readout);
}
