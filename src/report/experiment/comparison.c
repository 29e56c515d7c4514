#include "report/experiment/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/statistics.h"
#include "report/experiment/benefit.h"
#include "report/experiment/help_report.h"
#include "report/experiment/significance.h"

json_t *comparison_run(const Plan *plan, const char *varied, const Arm *arms, int count,
                       MxofError *error)
{
    json_t *results = json_array();
    json_t *document = json_pack("{si ss ss so}", "format", RESULTS_FORMAT, "version", MXOF_VERSION,
                                 "varied", varied, "arms", results);
    for (int i = 0; i < count; i++)
        monitor_expect(plan->monitor, (int64_t)plan->runs * arms[i].scenario->trials);
    for (int i = 0; i < count; i++) {
        Plan own = *plan;
        own.scenario = arms[i].scenario;
        own.benefit &= i == count - 1;
        if (i == count - 1 && !own.scenario->split && strcmp(varied, "transfer") == 0 &&
            arms[0].scenario->transfer == TRANSFER_OFF)
            own.alone = results_runs(json_item(results, 0));
        json_t *runs = plan_run(&own, error);
        if (!runs) {
            json_decref(document);
            return NULL;
        }
        json_array_append_new(results, json_pack("{ss sO sO}", "label", arms[i].label, "settings",
                                                 json_object_get(runs, "settings"), "runs",
                                                 results_runs(runs)));
        json_decref(runs);
    }
    return document;
}

/* One task in one arm, by seed. */
typedef struct {
    int runs, solved;
    double *trials, *areas;
    double *held_out;   /* accuracy; NaN without such rows */
    double unsolved_as; /* a little later than any run could be solved */
} ArmSample;

static ArmSample sample_of(const json_t *arm, int task)
{
    const int runs = results_run_count(arm);
    const int points = results_curve_length(arm, task);
    ArmSample sample = {runs,
                        0,
                        must_alloc((size_t)runs, sizeof(double)),
                        must_alloc((size_t)runs, sizeof(double)),
                        must_alloc((size_t)runs, sizeof(double)),
                        (points + 1.0) * SCORE_WINDOW};
    for (int run = 0; run < runs; run++) {
        const json_t *outcome = results_task(arm, run, task);
        sample.trials[run] = results_solved_at(outcome);
        sample.solved += isfinite(sample.trials[run]) != 0;
        sample.areas[run] = results_area(outcome, points);
        const json_t *held_out = results_of_run(arm, run, "held_out");
        sample.held_out[run] =
            held_out
                ? json_number_at(json_item(json_object_get(held_out, "classes"), task), "accuracy")
                : (double)NAN;
    }
    return sample;
}

static void sample_free(ArmSample *sample)
{
    free(sample->trials);
    free(sample->areas);
    free(sample->held_out);
}

static json_t *json_trials(double trials)
{
    return isfinite(trials) ? json_integer((json_int_t)trials) : json_null();
}

/* Means over the runs. On data they would be of rows that can be learned by heart. */
static void add_mistakes(json_t *row, const json_t *arm, int task)
{
    if (results_are_on_data(arm) || isnan(results_mistakes(arm, results_task(arm, 0, task))))
        return;
    const int runs = results_run_count(arm);
    double all = 0;
    double since = 0;
    int changed = 0;
    int recovered = 0;
    for (int run = 0; run < runs; run++) {
        const json_t *change = json_object_get(results_task(arm, run, task), "since_change");
        all += results_mistakes(arm, results_task(arm, run, task));
        since += json_number_value(json_object_get(change, "mistakes"));
        changed += change != NULL;
        recovered += json_is_number(json_object_get(change, "solved_at"));
    }
    json_object_set_new(row, "mistakes", json_figure(all / runs));
    if (changed)
        json_object_set_new(row, "since_change",
                            json_pack("{si si so}", "runs", changed, "solved", recovered,
                                      "mistakes", json_figure(since / changed)));
}

static json_t *json_of_sample(const json_t *arm, int task, const ArmSample *sample)
{
    double *sorted = must_copy(sample->trials, (size_t)sample->runs, sizeof *sorted);
    sample_sort(sorted, sample->runs);
    const Interval interval = median_interval(sorted, sample->runs);
    json_t *row =
        json_pack("{ss ss si si so so so}", "task", results_task_name(arm, task), "label",
                  json_text_at(arm, "label"), "runs", sample->runs, "solved", sample->solved,
                  "median", json_trials(sample_median(sorted, sample->runs)), "interval",
                  isnan(interval.low)
                      ? json_null()
                      : json_pack("[oo]", json_trials(interval.low), json_trials(interval.high)),
                  "area", json_figure(sample_mean(sample->areas, sample->runs)));
    if (!isnan(*sample->held_out))
        json_object_set_new(row, "held_out",
                            json_figure(sample_mean(sample->held_out, sample->runs)));
    add_mistakes(row, arm, task);
    free(sorted);
    return row;
}

/* One task in one arm, against the same in the first. */
typedef struct {
    json_t *row;
    double p;
    bool differs, gained;
} Contrast;

static double rows_of(const json_t *arm, const char *part)
{
    return json_number_at(results_of_run(arm, 0, part), "rows");
}

/*
 * Every seed is scored on rows of one table, whose luck no number of seeds averages out. Where each
 * holds out other rows, that luck is allowed for as by Nadeau and Bengio (2003). Where all share
 * their test rows, it is taken at its largest: as if the arms never erred on the same row.
 */
static double held_out_p(const json_t *arm, int task, const ArmSample *reference,
                         const double *gains)
{
    const int runs = reference->runs;
    const double gain = sample_mean(gains, runs);
    const double variance = pow(sample_deviation(gains, runs), 2);
    const double errors = 2 * (1 - sample_mean(reference->held_out, runs)) - gain;
    const json_t *held_out = results_of_run(arm, 0, "held_out");
    const json_t *site = json_item(json_object_get(held_out, "sites"), task);
    const double luck =
        results_setting(arm, "resplit")
            ? variance * rows_of(arm, "held_out") / rows_of(arm, "training")
            : fmin(errors, 2 - errors) / json_number_at(site ? site : held_out, "rows");
    return runs < FEWEST_FOR_A_VERDICT || gain == 0
               ? 1
               : student_p(gain / sqrt(variance / runs + luck), runs - 1);
}

/* Positive differences favour the arm. Where nothing was ever solved, only the areas can tell. */
static Contrast contrast_of(const json_t *arm, int task, const ArmSample *reference)
{
    ArmSample sample = sample_of(arm, task);
    const bool by_rows = !isnan(*sample.held_out + *reference->held_out);
    const bool by_area = reference->solved + sample.solved == 0;
    double *gains = must_alloc((size_t)sample.runs, sizeof *gains);
    for (int run = 0; run < sample.runs; run++)
        gains[run] = by_rows   ? sample.held_out[run] - reference->held_out[run]
                     : by_area ? sample.areas[run] - reference->areas[run]
                               : fmin(reference->trials[run], sample.unsolved_as) -
                                     fmin(sample.trials[run], sample.unsolved_as);
    const SignedRanks ranks = wilcoxon_test(gains, sample.runs);
    const Contrast contrast = {
        json_of_sample(arm, task, &sample),
        by_rows ? held_out_p(arm, task, reference, gains) : ranks.p, ranks.pairs > 0,
        by_rows ? sample_mean(gains, sample.runs) > 0 : ranks.above > ranks.below};
    json_object_set_new(contrast.row, "tested",
                        json_string(by_rows   ? "held_out"
                                    : by_area ? "area"
                                              : "solved_at"));
    json_object_set_new(contrast.row, "p", json_figure(contrast.p));
    free(gains);
    sample_free(&sample);
    return contrast;
}

/* A task that fares alike in every seed, as one that received nothing does, cannot give a false
 * finding. So it does not count against the others. */
static void add_verdicts(json_t *document, const Contrast *contrasts, int count)
{
    double *p = must_alloc((size_t)count + 1, sizeof *p);
    int tests = 0;
    for (int i = 0; i < count; i++)
        if (contrasts[i].differs)
            p[tests++] = contrasts[i].p;
    holm_adjust(p, tests);
    const int needed =
        wilcoxon_pairs_needed(rows_of(arm_of(document, 0), "held_out") > 0 ? 1 : tests);
    const bool too_few = results_run_count(arm_of(document, 0)) < needed;
    if (too_few)
        json_object_set_new(document, "seeds_needed", json_integer(needed));
    for (int i = 0, next = 0; i < count; i++) {
        const double adjusted = contrasts[i].differs ? p[next++] : 1;
        const char *doubt =
            too_few && contrasts[i].differs ? "too few seeds to tell" : "no evidence";
        json_object_set_new(contrasts[i].row, "p_adjusted", json_figure(adjusted));
        json_object_set_new(contrasts[i].row, "verdict",
                            json_string(adjusted >= SIGNIFICANT ? doubt
                                        : contrasts[i].gained   ? "helped"
                                                                : "hurt"));
    }
    free(p);
}

void comparison_analyse(json_t *document)
{
    const int tasks = results_task_count(arm_of(document, 0));
    json_t *rows = json_array();
    Contrast *contrasts = must_alloc((size_t)tasks * MAX_ARMS, sizeof *contrasts);
    int count = 0;
    for (int task = 0; task < tasks; task++) {
        ArmSample reference = sample_of(arm_of(document, 0), task);
        json_array_append_new(rows, json_of_sample(arm_of(document, 0), task, &reference));
        for (int arm = 1; arm < arm_count(document); arm++) {
            contrasts[count] = contrast_of(arm_of(document, arm), task, &reference);
            json_array_append_new(rows, contrasts[count++].row);
        }
        sample_free(&reference);
    }
    json_object_set_new(document, "comparison", rows);
    json_object_del(document, "seeds_needed");
    add_verdicts(document, contrasts, count);
    free(contrasts);
    json_t *benefit = benefit_rows(arm_of(document, arm_count(document) - 1));
    if (benefit)
        json_object_set_new(document, "benefit", benefit);
    json_t *help = help_rows(document);
    if (help)
        json_object_set_new(document, "help", help);
}
