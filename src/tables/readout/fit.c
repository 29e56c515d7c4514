/* Fitting a read-out's three parts: over the rules, over neurons, and as a short list. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/blas.h"
#include "tables/readout/blend.h"
#include "tables/readout/calibration.h"
#include "tables/readout/hidden.h"
#include "tables/readout/sites.h"

enum { LIST_ROWS = 3072, LARGE_SITE = 1500 };

#define SURE_EVIDENCE 10.0
#define FAR_BETTER 0.35 /* as a factor on the squared error */

/* What a test gains on top of that because the same labels chose its cut. */
#define CUT_PRICE 1.0

static bool goes_on(const ReadoutPlan *plan)
{
    return !plan->stop || !*plan->stop;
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
static bool fit_outputs(Group *group, const Readout *readout, int first, int count, TaskSet sources)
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
    const TaskSet givers =
        task_set_without(task_set_below(plan->sharing ? readout->tasks : 0), plan->silent);
    const bool all_give = task_set_count(givers) == readout->tasks;
    bool ok = RESIZE(group->rule_weights, 0, readout->hidden.count * outputs + 1);
    if (ok && all_give)
        ok = fit_outputs(group, readout, 0, outputs, givers);
    for (int output = 0; ok && !all_give && output < outputs; output++)
        ok =
            goes_on(plan) && fit_outputs(group, readout, output, 1,
                                         task_set_union(givers, task_set_of(group->tasks[output])));
    note_error(group, PART_RULES);
    return ok;
}

static double entropy(double chance)
{
    return -chance * log(chance) - (1 - chance) * log(1 - chance);
}

/* How many times over the first rows tell the same, because those of a unit have like labels. */
static double echo_of(const Group *group, int output, int rows)
{
    const float *targets = group->targets + output;
    const int outputs = group->regression.outputs;
    double products[2] = {1e-9, 1e-9};
    for (int i = 0; group->regression.units && i < rows; i++) {
        products[0] += pow((double)targets[i * outputs], 2);
        for (int j = 0; j < rows; j++)
            if (group->units[j] == group->units[i])
                products[1] += (double)(targets[i * outputs] * targets[j * outputs]);
    }
    return max_double(1, products[1] / products[0]);
}

/* The list's gain in log-likelihood on its own examples, less the price of naming its tests. */
static double evidence_of_list(const DecisionList *list, const Candidates *candidates, double echo)
{
    const Examples *examples = candidates->examples;
    ExampleSet left[2] = {examples->classes[0], examples->classes[1]};
    const double ones = examples_in_both(examples, &left[1], &left[1]);
    const double all = ones + examples_in_both(examples, &left[0], &left[0]);
    double gain = all * entropy((ones + 0.5) / (all + 1));
    for (int place = 0; place <= list->count; place++) {
        ExampleSet matched;
        candidates_match(candidates, list->rules[place].condition, &matched);
        const double chance = list_chance_of_yes(list, place);
        for (int side = 0; side < 2; side++) {
            gain +=
                examples_in_both(examples, &matched, &left[side]) * log(side ? chance : 1 - chance);
            for (int b = 0; b < examples->batches; b++)
                left[side].batches[b] =
                    batch_and(left[side].batches[b], batch_not(matched.batches[b]));
        }
    }
    return gain / echo - CHANCE_GAIN -
           (rule_score_by_likelihood(examples).price + CUT_PRICE) *
               list_tests(list, &candidates->store);
}

static bool fit_list(Group *group, Readout *readout, int output, const RuleBook *book,
                     const Examples *examples)
{
    DecisionList *list = &readout->lists[group->tasks[output]];
    Candidates *candidates = candidates_new(book, examples);
    const bool ok = candidates && list_find_likely(list, candidates);
    if (ok)
        group->evidence[output] = evidence_of_list(
            list, candidates, echo_of(group, output, min_int(group->regression.rows, LIST_ROWS)));
    for (int place = 0; ok && place < list->count; place++)
        list->rules[place].condition = conjunction_import(
            &list->arena, &readout->hidden.store, &candidates->store, list->rules[place].condition);
    candidates_free(candidates);
    return ok && !list->arena.failed && !readout->hidden.store.failed;
}

static bool fit_lists(Group *group, Readout *readout, const ReadoutPlan *plan)
{
    const EncodedRows *train = &plan->split->train;
    const int rows = min_int(group->regression.rows, LIST_ROWS);
    const int outputs = group->regression.outputs;
    RuleBook none = {0};
    Examples examples = {0};
    bool ok = store_init(&none.store, plan->split->encoding.count) &&
              examples_of_rows(&examples, train, plan->split->encoding.count, group->rows, rows);
    for (int output = 0; ok && output < outputs; output++) {
        const int task = group->tasks[output];
        examples_label(&examples, train, group->rows, rows, task);
        /* Rules for a few examples would be chance. */
        readout->lists[task].rules[0] = (ListRule){.class = 1};
        ok = (plan->examples[task] && plan->examples[task] < FEW_EXAMPLES) ||
             fit_list(group, readout, output, plan->ruleless ? &none : &plan->books[task],
                      &examples);
    }
    free(examples.inputs);
    rulebook_free(&none);
    for (int first = 0; ok && first < group->checked; first += BATCH_SIZE) {
        const int size = min_int(BATCH_SIZE, group->checked - first);
        BatchBits *values =
            encoded_evaluate(train, group->rows + first, size, &readout->hidden.store);
        ok = values != NULL;
        for (int output = 0; ok && output < outputs; output++) {
            const DecisionList *list = &readout->lists[group->tasks[output]];
            int places[BATCH_SIZE];
            list_decide(list, values, places);
            for (int i = 0; i < size; i++)
                group->scores[PART_LIST][(first + i) * outputs + output] =
                    list_chance_of_yes(list, places[i]) - group->means[output];
        }
        free(values);
    }
    note_error(group, PART_LIST);
    return ok;
}

/* Neurons never see the row that they are judged on, so their gain over the mean is real. */
static void add_evidence(Group *group, const Fit *fit)
{
    const int outputs = group->regression.outputs;
    for (int output = 0; output < outputs; output++) {
        double squares[2] = {1e-9, 1e-9};
        for (int i = output; i < fit->checked * outputs; i += outputs) {
            const double weight = group->weights[i / outputs];
            squares[0] += weight * pow((double)group->targets[i], 2);
            squares[1] += weight * pow((double)(group->targets[i] - fit->left_out[i]), 2);
        }
        group->evidence[output] =
            max_double(group->evidence[output], fit->checked * log(squares[0] / squares[1]) / 2 /
                                                        echo_of(group, output, fit->checked) -
                                                    CHANCE_GAIN);
    }
}

static bool neurons_are_a_part(const ReadoutPlan *plan)
{
    return plan->neurons && plan->split->train.number_count;
}

/* Neurons that are not to be a part are still fitted to a sample, as witnesses. */
static bool make_neurons(const Group *group, Neurons *neurons, const ReadoutPlan *plan, Fit *fit)
{
    const Split *split = plan->split;
    Regression regression = group->regression;
    regression.rows =
        neurons_are_a_part(plan) ? regression.rows : min_int(regression.rows, TUNING_ROWS);
    if (!neurons_init(neurons, &split->train, group->rows, regression.rows))
        return false;
    /* The time goes with their square, so many large sites cost no more than four. */
    if (plan->sharing && split_has_sites(split))
        neurons->count =
            min_int(neurons->count,
                    max_int(TUNING_ROWS, (int)(2 * MOST_NEURONS / sqrt(split->train.tasks))));
    return neurons_fit(neurons, fit, split, group->rows, regression);
}

static bool fit_neurons(Group *group, NeuronLayer *layer, const ReadoutPlan *plan)
{
    const NeuronLayer *lent = plan->lender ? readout_layer(plan->lender, group->tasks[0]) : NULL;
    if (lent && lent->fit.coefficients)
        *layer = (NeuronLayer){lent->neurons, .fit = lent->fit, .borrowed = true};
    else if (!make_neurons(group, &layer->neurons, plan, &layer->fit))
        return false;
    if (layer->fit.coefficients)
        add_evidence(group, &layer->fit);
    if (layer->fit.coefficients && neurons_are_a_part(plan)) {
        memcpy(group->scores[PART_NEURONS], layer->fit.left_out,
               (size_t)group->checked * (size_t)group->regression.outputs * sizeof(float));
        note_error(group, PART_NEURONS);
    }
    return true;
}

/* A large site with a bent border, or one that a few rules describe far better, keeps a read-out of
 * its own. */
static bool joins_sites(const Group *group, const SiteFit *sites)
{
    return sites->layer.neurons.count > 0 &&
           (group->regression.rows < LARGE_SITE || !sites->bent) &&
           (group->evidence[0] < SURE_EVIDENCE ||
            group->errors[PART_LIST] > FAR_BETTER * sites->errors[group->tasks[0]]);
}

static void use_sites(Readout *readout, SiteFit *sites, int task)
{
    task_set_add(&sites->layer.tasks, task);
    task_set_add(&readout->answering, task);
    readout->offsets[task] = sites->offsets[task];
    readout->slopes[task] = sites->slope;
    readout->shifts[task] = sites->shift;
}

/* Hands the layer over, if any task has joined it. */
static void keep_sites(Readout *readout, SiteFit *sites)
{
    NeuronLayer *layer = &sites->layer;
    readout->agreement = sites->agreement;
    readout->pulls = sites->pulls;
    for (int i = 0; layer->weights && i < layer->neurons.count * readout->tasks; i++)
        layer->weights[i] *= (float)task_set_has(layer->tasks, i % readout->tasks);
    if (task_set_is_empty(layer->tasks))
        layer_free(layer);
    else
        readout->layers[readout->layer_count++] = *layer;
}

static bool fit_group(Group *group, Readout *readout, const ReadoutPlan *plan, SiteFit *sites)
{
    if (!goes_on(plan) || !fit_lists(group, readout, plan))
        return false;
    if (joins_sites(group, sites)) {
        use_sites(readout, sites, group->tasks[0]);
        return true;
    }
    NeuronLayer *layer = &readout->layers[readout->layer_count];
    bool ok = goes_on(plan) && fit_rules(group, readout, plan) && goes_on(plan) &&
              fit_neurons(group, layer, plan);
    const bool has_layer = isfinite(group->errors[PART_NEURONS]);
    ok = ok && (!has_layer || RESIZE(layer->weights, 0, layer->neurons.count * readout->tasks));
    if (ok)
        blend_parts(group, readout, plan->examples, has_layer ? layer : NULL);
    readout->layer_count += has_layer;
    if (!has_layer)
        layer_free(layer);
    return ok;
}

static bool fit_groups(Readout *readout, const ReadoutPlan *plan, SiteFit *sites)
{
    TaskSet left = {{0}};
    for (int task = 0; task < readout->tasks; task++)
        if (plan->books[task].count > 0)
            task_set_add(&left, task);
    bool ok = (plan->ruleless || hidden_gather(readout, plan)) &&
              RESIZE(readout->rule_weights, 0, readout->hidden.count * readout->tasks + 1) &&
              (!readout_plan_pools_sites(plan) || sites_fit(sites, plan));
    while (ok && !task_set_is_empty(left)) {
        Group group;
        ok = group_open(&group, plan, &left) &&
             (group.regression.rows == 0 || fit_group(&group, readout, plan, sites));
        if (ok && group.regression.rows == 0 && sites->layer.neurons.count > 0)
            use_sites(readout, sites, group.tasks[0]);
        group_close(&group);
    }
    return ok && hidden_measure_draws(readout);
}

static bool fit_apart(Readout *readout, const ReadoutPlan *plan)
{
    bool ok = true;
    for (int task = 0; ok && task < readout->tasks; task++) {
        RuleBook books[MAX_TASKS] = {0};
        books[task] = plan->books[task];
        const ReadoutPlan own = {plan->split->lone[task],
                                 books,
                                 plan->examples,
                                 .neurons = plan->neurons,
                                 .stop = plan->stop,
                                 .ruleless = plan->ruleless,
                                 .lender = plan->lender ? plan->lender->lone[task] : NULL};
        ok = (readout->lone[task] = readout_fit(&own)) != NULL;
    }
    return ok;
}

static bool fit_baseline(Readout *readout, const ReadoutPlan *plan, SiteFit *sites)
{
    const bool ok = sites_fit(sites, plan);
    for (int task = 0; ok && sites->layer.neurons.count > 0 && task < readout->tasks; task++)
        use_sites(readout, sites, task);
    return ok;
}

static bool fit_together(Readout *readout, const ReadoutPlan *plan)
{
    SiteFit sites = {0};
    if (!blas_enter())
        return false;
    const bool ok =
        (plan->pooling == POOL_AS_FITS ? fit_groups : fit_baseline)(readout, plan, &sites);
    keep_sites(readout, &sites);
    blas_leave();
    return ok;
}

Readout *readout_fit(const ReadoutPlan *plan)
{
    Readout *readout = readout_new(plan->split);
    if (readout)
        readout->trial = plan->trial;
    if (readout && (plan->apart ? fit_apart : fit_together)(readout, plan))
        return readout;
    readout_free(readout);
    return NULL;
}
