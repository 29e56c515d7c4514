/* Fitting a read-out: its three parts, how much each counts, and the calibration. */
#include <math.h>
#include <string.h>

#include "readout/calibration.h"
#include "readout/hidden.h"

/* With the hidden layer's own limits, these bound its time and memory. */
enum {
    MOST_ROWS = 16000,
    LIST_ROWS = 3072,
    CHECKED_ROWS = 800,
    FEW_EXAMPLES = 25,
    HONEST_ROWS = 8000 /* too many for the rules to fit their noise */
};

#define LIST_FLATTERY 1.3 /* by which a list's error on its own rows is too low */

#define LEAST_OTHERS 0.2F /* the share from which the other parts can calibrate alone */
#define CAUTION 0.4F      /* how far flattered rules lower the confidence */

/* Powers of the ratio of the rules' PRESS to the other part's error; see weigh_parts. */
#define NEURONS_LEAD 0.05
#define LIST_LAG 0.35

/* Tasks that learn from one file, and so can be fitted together. */
typedef struct {
    int tasks[MAX_TASKS];
    int *rows; /* in random order */
    Regression regression;
    int checked;
    float *targets, *weights;
    float *labels, *scores[READOUT_PARTS]; /* of the checked rows */
    float means[MAX_TASKS];
    double errors[READOUT_PARTS]; /* infinite for a part that is missing */
    float *rule_weights, rule_offsets[MAX_TASKS];
} Group;

static bool goes_on(const ReadoutPlan *plan)
{
    return !plan->stop || !*plan->stop;
}

static bool is_rare_example(const ReadoutPlan *plan, int row)
{
    for (int task = 0; task < plan->split->train.tasks; task++)
        if (plan->examples[task] && plan->examples[task] < FEW_EXAMPLES &&
            encoded_labels(&plan->split->train, row)[task] == 1)
            return true;
    return false;
}

static bool list_rows(Group *group, const ReadoutPlan *plan, int source)
{
    const EncodedRows *train = &plan->split->train;
    bool *withheld = calloc((size_t)train->count + 1, sizeof *withheld);
    const bool ok = withheld && RESIZE(group->rows, 0, train->count + 1);
    if (ok)
        split_withhold(plan->split, plan->examples, withheld);
    Random random = random_stream(0, "", "read-out");
    int count = 0;
    for (int row = 0; ok && row < train->count; row++) {
        if (withheld[row] || train->sources[row] != source)
            continue;
        const int place = random_below(&random, ++count);
        group->rows[count - 1] = group->rows[place];
        group->rows[place] = row;
    }
    free(withheld);
    /* The few examples of a class must be among the checked rows. */
    for (int i = 0, front = 0; i < count; i++) {
        const int row = group->rows[i];
        if (is_rare_example(plan, row)) {
            group->rows[i] = group->rows[front];
            group->rows[front++] = row;
        }
    }
    group->regression.rows = min_int(count, MOST_ROWS);
    group->checked = min_int(count, CHECKED_ROWS);
    return ok;
}

/* A missing label counts as the mean. */
static void set_targets(Group *group, const ReadoutPlan *plan, int output)
{
    const EncodedRows *train = &plan->split->train;
    const int task = group->tasks[output];
    const int outputs = group->regression.outputs;
    double sums[3] = {0};
    for (int i = 0; i < group->regression.rows; i++)
        sums[encoded_labels(train, group->rows[i])[task] - NO_LABEL] += (double)group->weights[i];
    const double share = sums[2] / fmax(1e-9, sums[1] + sums[2]);
    group->means[output] = (float)share;
    for (int i = 0; i < group->regression.rows; i++) {
        const int8_t label = encoded_labels(train, group->rows[i])[task];
        group->targets[i * outputs + output] =
            label == NO_LABEL ? 0 : (float)label - group->means[output];
        if (i < group->checked)
            group->labels[i * outputs + output] = label == NO_LABEL ? (float)share : (float)label;
    }
}

static bool group_open(Group *group, const ReadoutPlan *plan, int source)
{
    if (!list_rows(group, plan, source))
        return false;
    const int rows = group->regression.rows;
    const int outputs = group->regression.outputs;
    bool ok = RESIZE(group->targets, 0, rows * outputs + 1) &&
              RESIZE(group->weights, 0, rows + 1) &&
              RESIZE(group->labels, 0, group->checked * outputs + 1);
    for (int part = 0; part < READOUT_PARTS; part++) {
        ok = ok && RESIZE(group->scores[part], 0, group->checked * outputs + 1);
        group->errors[part] = INFINITY;
    }
    for (int i = 0; ok && i < rows; i++)
        group->weights[i] = (float)encoded_weight(&plan->split->train, group->rows[i]);
    for (int output = 0; ok && output < outputs; output++)
        set_targets(group, plan, output);
    group->regression.targets = group->targets;
    group->regression.weights = group->weights;
    return ok;
}

static void group_close(Group *group)
{
    free(group->rows);
    free(group->targets);
    free(group->weights);
    free(group->labels);
    free(group->rule_weights);
    for (int part = 0; part < READOUT_PARTS; part++)
        free(group->scores[part]);
}

static void note_error(Group *group, ReadoutPart part)
{
    const int cells = group->checked * group->regression.outputs;
    group->errors[part] = 1e-9;
    for (int i = 0; i < cells; i++)
        group->errors[part] += (double)group->weights[i / group->regression.outputs] *
                               pow((double)(group->scores[part][i] - group->targets[i]), 2) / cells;
}

/* Fits `count` outputs from `first` on, over the rules of `sources`. */
static bool fit_outputs(Group *group, const Readout *readout, int first, int count,
                        uint64_t sources)
{
    const int outputs = group->regression.outputs;
    Regression regression = group->regression;
    float *targets = malloc((size_t)regression.rows * (size_t)count * sizeof *targets);
    for (int i = 0; targets && i < regression.rows * count; i++)
        targets[i] = group->targets[i / count * outputs + first + i % count];
    regression.outputs = count;
    regression.targets = targets;
    Fit fit = {0};
    const bool ok = targets && hidden_fit(readout, sources, group->rows, regression, &fit,
                                          group->rule_offsets + first);
    for (int i = 0; ok && fit.coefficients && i < readout->hidden.count * count; i++)
        group->rule_weights[i / count * outputs + first + i % count] = fit.coefficients[i];
    for (int i = 0; ok && fit.coefficients && i < group->checked * count; i++)
        group->scores[PART_RULES][i / count * outputs + first + i % count] = fit.left_out[i];
    fit_free(&fit);
    free(targets);
    return ok;
}

static bool fit_rules(Group *group, const Readout *readout, const ReadoutPlan *plan)
{
    const int outputs = group->regression.outputs;
    const uint64_t givers = plan->sharing ? ~plan->silent : 0;
    bool ok = RESIZE(group->rule_weights, 0, readout->hidden.count * outputs + 1);
    if (ok && givers == UINT64_MAX)
        ok = fit_outputs(group, readout, 0, outputs, givers);
    for (int output = 0; ok && givers != UINT64_MAX && output < outputs; output++)
        ok = goes_on(plan) &&
             fit_outputs(group, readout, output, 1, givers | UINT64_C(1) << group->tasks[output]);
    note_error(group, PART_RULES);
    return ok;
}

static bool fit_lists(Group *group, Readout *readout, const ReadoutPlan *plan)
{
    const int rows = min_int(group->regression.rows, LIST_ROWS);
    const int outputs = group->regression.outputs;
    Examples examples;
    bool ok = examples_of_rows(&examples, plan->split, group->rows, rows);
    for (int output = 0; ok && output < outputs; output++) {
        const int task = group->tasks[output];
        examples_label(&examples, plan->split, group->rows, rows, task);
        /* Rules for a few examples would be chance. */
        ok = (plan->examples[task] && plan->examples[task] < FEW_EXAMPLES) ||
             short_list_find(&readout->lists[task], &readout->hidden.store, &plan->books[task],
                             &examples);
    }
    free(examples.inputs);
    for (int first = 0; ok && first < group->checked; first += BATCH_SIZE) {
        const int size = min_int(BATCH_SIZE, group->checked - first);
        BatchBits *values =
            readout_evaluate(readout, &plan->split->train, group->rows + first, size);
        ok = values != NULL;
        for (int output = 0; ok && output < outputs; output++) {
            const ShortList *list = &readout->lists[group->tasks[output]];
            int firsts[BATCH_SIZE];
            terms_first_holding(list->terms, list->count, values, firsts);
            for (int i = 0; i < size; i++)
                group->scores[PART_LIST][(first + i) * outputs + output] =
                    list->chances[firsts[i]] - group->means[output];
        }
        free(values);
    }
    note_error(group, PART_LIST);
    return ok;
}

static bool fit_neurons(Group *group, Readout *readout, Fit *fit)
{
    const EncodedRows *train = &readout->split->train;
    if (!neurons_init(&readout->neurons, train, group->rows, group->regression.rows) ||
        !neurons_fit(&readout->neurons, fit, readout->split, group->rows, group->regression) ||
        !RESIZE(readout->neuron_weights, 0, readout->neurons.count * readout->tasks))
        return false;
    if (fit->coefficients) {
        memcpy(group->scores[PART_NEURONS], fit->left_out,
               (size_t)group->checked * (size_t)group->regression.outputs * sizeof(float));
        note_error(group, PART_NEURONS);
    }
    return true;
}

/*
 * The rules were bred on these very rows, so even their PRESS is too kind, and far too kind with
 * noise. It is replaced by the error of the better of the other two parts: less than a
 * list's, which is a rule too, and a little more than the neurons'.
 */
static void weigh_parts(const Group *group, float shares[READOUT_PARTS], double *flattery)
{
    double errors[READOUT_PARTS];
    memcpy(errors, group->errors, sizeof errors);
    errors[PART_LIST] *= LIST_FLATTERY;
    const double trusted = fmin(errors[PART_NEURONS], errors[PART_LIST]);
    if (errors[PART_RULES] < trusted)
        errors[PART_RULES] =
            trusted * pow(errors[PART_RULES] / trusted,
                          trusted == errors[PART_NEURONS] ? -NEURONS_LEAD : LIST_LAG);
    *flattery = group->errors[PART_RULES] / errors[PART_RULES];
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
                      const float shares[READOUT_PARTS], double flattery)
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
    const float caution = 1 - CAUTION * shares[PART_RULES] * (1 - honesty) * (1 - (float)flattery);
    const float common = readout->split->multiclass ? caution * calibration_of_classes(scores) : 0;
    for (int output = 0; output < outputs; output++) {
        const int task = group->tasks[output];
        readout->slopes[task] = examples[task] ? common * stretch_of(scores, output) : common;
        if (!readout->split->multiclass)
            calibration_of_label(scores, output, &readout->slopes[task], &readout->shifts[task]);
    }
}

static void combine(Group *group, Readout *readout, const int *examples, const Fit *neurons)
{
    const int outputs = group->regression.outputs;
    float shares[READOUT_PARTS];
    double flattery;
    weigh_parts(group, shares, &flattery);
    for (int output = 0; output < outputs; output++) {
        const int task = group->tasks[output];
        for (int r = 0; r < readout->hidden.count; r++)
            readout->rule_weights[r * readout->tasks + task] =
                shares[PART_RULES] * group->rule_weights[r * outputs + output];
        for (int n = 0; neurons->coefficients && n < readout->neurons.count; n++)
            readout->neuron_weights[n * readout->tasks + task] =
                shares[PART_NEURONS] * neurons->coefficients[n * outputs + output];
        readout->list_weights[task] = shares[PART_LIST];
        readout->offsets[task] = (1 - shares[PART_LIST]) * group->means[output] +
                                 shares[PART_RULES] * group->rule_offsets[output];
        bits_set(&readout->answering, task);
    }
    calibrate(group, readout, examples, shares, flattery);
}

/* The neurons are centred on one file's rows, so they go to the tasks of the first. */
static bool fit_source(Readout *readout, const ReadoutPlan *plan, int source)
{
    Group group = {0};
    for (int task = 0; task < readout->tasks; task++)
        if (plan->split->task_sources[task] == source && plan->books[task].count > 0)
            group.tasks[group.regression.outputs++] = task;
    if (group.regression.outputs == 0)
        return true;
    const bool first = readout->answering == 0;
    Fit neurons = {0};
    bool ok = group_open(&group, plan, source);
    if (ok && group.regression.rows > 0) {
        ok = goes_on(plan) && fit_rules(&group, readout, plan) && goes_on(plan) &&
             fit_lists(&group, readout, plan) && goes_on(plan) &&
             (!first || !plan->neurons || !plan->split->train.number_count ||
              fit_neurons(&group, readout, &neurons));
        if (ok)
            combine(&group, readout, plan->examples, &neurons);
        memset(readout->draws, 0, sizeof readout->draws);
        ok = ok && hidden_measure_draws(readout, group.rows, group.regression.rows);
    }
    fit_free(&neurons);
    group_close(&group);
    return ok;
}

Readout *readout_fit(const ReadoutPlan *plan)
{
    Readout *readout = readout_new(plan->split);
    bool ok = readout && hidden_gather(readout, plan) &&
              RESIZE(readout->rule_weights, 0, readout->hidden.count * readout->tasks + 1);
    for (int source = 0; ok && source <= MAX_TASKS; source++)
        ok = fit_source(readout, plan, source);
    if (ok)
        return readout;
    readout_free(readout);
    return NULL;
}
