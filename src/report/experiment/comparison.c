#include "report/experiment/comparison.h"

#include <math.h>
#include <stdlib.h>

#include "base/must.h"
#include "base/statistics.h"
#include "report/experiment/benefit.h"
#include "report/experiment/significance.h"

#define SIGNIFICANT 0.05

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
} Sample;

static Sample sample_of(const json_t *arm, int task)
{
    const int runs = json_count(results_runs(arm));
    const int points = results_curve_length(arm, task);
    Sample sample = {runs,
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
        const json_t *held_out = json_object_get(json_item(results_runs(arm), run), "held_out");
        sample.held_out[run] =
            held_out
                ? json_number_at(json_item(json_object_get(held_out, "classes"), task), "accuracy")
                : (double)NAN;
    }
    return sample;
}

static void sample_free(Sample *sample)
{
    free(sample->trials);
    free(sample->areas);
    free(sample->held_out);
}

static json_t *json_trials(double trials)
{
    return isfinite(trials) ? json_integer((json_int_t)trials) : json_null();
}

static json_t *json_of_sample(const json_t *arm, int task, const Sample *sample)
{
    double *sorted = must_copy(sample->trials, (size_t)sample->runs, sizeof *sorted);
    sample_sort(sorted, sample->runs);
    const Interval interval = median_interval(sorted, sample->runs);
    json_t *row = json_pack(
        "{ss ss si si so so so}", "task", json_text_at(results_task_settings(arm, task), "name"),
        "label", json_text_at(arm, "label"), "runs", sample->runs, "solved", sample->solved,
        "median", json_trials(sample_median(sorted, sample->runs)), "interval",
        isnan(interval.low)
            ? json_null()
            : json_pack("[oo]", json_trials(interval.low), json_trials(interval.high)),
        "area", json_figure(sample_mean(sample->areas, sample->runs)));
    if (!isnan(*sample->held_out))
        json_object_set_new(row, "held_out",
                            json_figure(sample_mean(sample->held_out, sample->runs)));
    free(sorted);
    return row;
}

/* Positive differences favour the arm. Where nothing was ever solved, only the areas can tell. */
static SignedRanks test_against(const Sample *reference, const Sample *sample, json_t *row)
{
    const bool by_rows = !isnan(*sample->held_out + *reference->held_out);
    const bool by_area = reference->solved + sample->solved == 0;
    double *gains = must_alloc((size_t)sample->runs, sizeof *gains);
    for (int run = 0; run < sample->runs; run++)
        gains[run] = by_rows   ? sample->held_out[run] - reference->held_out[run]
                     : by_area ? sample->areas[run] - reference->areas[run]
                               : fmin(reference->trials[run], sample->unsolved_as) -
                                     fmin(sample->trials[run], sample->unsolved_as);
    SignedRanks test = wilcoxon_test(gains, sample->runs);
    /* The seeds' splits share their rows, so a gain must also be over half of its spread among
     * them. */
    if (by_rows &&
        2 * fabs(sample_mean(gains, sample->runs)) < sample_deviation(gains, sample->runs))
        test.p = 1;
    free(gains);
    json_object_set_new(row, "tested",
                        json_string(by_rows   ? "held_out"
                                    : by_area ? "area"
                                              : "solved_at"));
    json_object_set_new(row, "p", json_figure(test.p));
    return test;
}

void comparison_analyse(json_t *document)
{
    json_t *rows = json_array();
    json_t *tested[MAX_TASKS * MAX_ARMS];
    double p[MAX_TASKS * MAX_ARMS];
    bool gained[MAX_TASKS * MAX_ARMS];
    int tests = 0;
    for (int task = 0; task < results_task_count(arm_of(document, 0)); task++) {
        Sample reference = sample_of(arm_of(document, 0), task);
        json_array_append_new(rows, json_of_sample(arm_of(document, 0), task, &reference));
        for (int arm = 1; arm < arm_count(document); arm++, tests++) {
            Sample sample = sample_of(arm_of(document, arm), task);
            tested[tests] = json_of_sample(arm_of(document, arm), task, &sample);
            const SignedRanks test = test_against(&reference, &sample, tested[tests]);
            p[tests] = test.p;
            gained[tests] = test.above > test.below;
            json_array_append_new(rows, tested[tests]);
            sample_free(&sample);
        }
        sample_free(&reference);
    }
    holm_adjust(p, tests);
    for (int i = 0; i < tests; i++) {
        json_object_set_new(tested[i], "p_adjusted", json_figure(p[i]));
        json_object_set_new(tested[i], "verdict",
                            json_string(p[i] >= SIGNIFICANT ? "no evidence"
                                        : gained[i]         ? "helped"
                                                            : "hurt"));
    }
    json_object_set_new(document, "comparison", rows);
    json_t *benefit = benefit_rows(arm_of(document, arm_count(document) - 1));
    if (benefit)
        json_object_set_new(document, "benefit", benefit);
}
