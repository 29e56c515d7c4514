#include "recording.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/must.h"
#include "base/statistics.h"
#include "scenario/load.h"

enum { MOST_ENUMERATED_BITS = 12 };

void fail_with(const MxofError *error)
{
    fprintf(stderr, "reproduce: %s\n", error->message);
    exit((int)error->status);
}

Scenario *load(const char *name)
{
    MxofError error;
    Scenario *scenario = mxof_scenario_load(name, &error);
    insist(scenario != NULL, &error);
    return scenario;
}

Scenario *load_text(const char *yaml)
{
    MxofError error;
    Scenario *scenario = scenario_load_text("reproduce", yaml, NULL, &error);
    insist(scenario != NULL, &error);
    return scenario;
}

void save_figure(const char *name, Text *svg)
{
    MxofError error;
    Text path = {0};
    text_printf(&path, "docs/figures/%s.svg", name);
    insist(file_write(text_string(&path), svg, &error), &error);
    text_free(&path);
    text_free(svg);
}

/* Generality is counted over all instances here, since a rule's own count is an estimate. */
static double best_rate(const Learner *learner)
{
    const Rules *rules = &learner->rules;
    const int bits = learner->features.store.attributes;
    double best = 0;
    for (int slot = 0; slot < rules->count && bits <= MOST_ENUMERATED_BITS; slot++) {
        const RuleStats *rule = &rules->stats[slot];
        if (rule->numerosity == 0 || rule->error > 0 ||
            !rule_may_subsume(rule, &learner->parameters))
            continue;
        int matched = 0;
        for (uint64_t instance = 0; instance < UINT64_C(1) << bits; instance++) {
            int holding = 0;
            for (int i = 0; i < rules->bodies[slot].length; i++)
                holding += literal_holds(&learner->features.store,
                                         rule_condition(rules, slot).literals[i], &instance);
            matched += holding == rules->bodies[slot].length;
        }
        best = fmax(best, ldexp(matched, -bits) * (double)rule->inverse_complexity);
    }
    return best;
}

static void sample(Recording *recording, int run, int point, const System *system)
{
    for (int task = 0; task < system->task_count; task++) {
        float(*curves)[POINTS + 1] = recording->curves[run][task];
        curves[CURVE_ACCURACY][point] = point ? (float)system_accuracy(system, task) : NAN;
        curves[CURVE_GENERALITY][point] = system->tasks[task]->learner.generality_rate;
        for (int target = 0; target < system->task_count; target++)
            curves[CURVE_RELSS + target][point] = (float)system_relatedness(system, task, target);
    }
}

static bool run_seed(void *context, int run, Workers *workers, MxofError *error)
{
    (void)workers;
    Recording *recording = context;
    System *system = scenario_start(recording->scenario, FIRST_SEED + run, error);
    bool ok = system != NULL;
    for (int point = 0; ok && point <= POINTS; point++) {
        ok = system_advance(system, point ? recording->step : recording->start, error);
        sample(recording, run, point, system);
    }
    if (ok) {
        recording->results[run] = results_of_system(system, NULL);
        recording->best_rates[run] = best_rate(&system->tasks[0]->learner);
    }
    system_free(system);
    return ok;
}

Recording *record(const char *label, Scenario *scenario, int start, int trials)
{
    MxofError error;
    Recording *recording = must_alloc(1, sizeof *recording);
    recording->label = label;
    recording->scenario = scenario;
    recording->start = start;
    recording->step = trials / POINTS;
    scenario->trials = start + trials;
    insist(run_pieces(RUNS, workers_available(), run_seed, recording, &error), &error);
    return recording;
}

void recording_free(Recording *recording)
{
    for (int run = 0; run < RUNS; run++)
        json_decref(recording->results[run]);
    scenario_free(recording->scenario);
    free(recording);
}

static int find(const Recording *recording, const char *task)
{
    MxofError error;
    const int index = scenario_find_task(recording->scenario, task, &error);
    insist(index != NO_TASK, &error);
    return index;
}

Curve recording_relss_to(const Recording *recording, const char *task)
{
    return (Curve)(CURVE_RELSS + find(recording, task));
}

static void gather(const Recording *recording, const char *task, Curve curve, int point,
                   double values[RUNS])
{
    for (int run = 0; run < RUNS; run++)
        values[run] = recording->curves[run][find(recording, task)][curve][point];
}

double recording_mean(const Recording *recording, const char *task, Curve curve, int point)
{
    double values[RUNS];
    gather(recording, task, curve, point, values);
    return sample_mean(values, RUNS);
}

void recording_chart(Chart *chart, const Recording *recording, const char *task, Curve curve,
                     const char *name)
{
    ChartLine *line =
        chart_add(chart, name, task_role(chart->count), POINTS + 1, 0, recording->step);
    chart->x_label = "trials";
    chart->x_max = POINTS * recording->step;
    chart->source = "Mean of 30 runs, with two standard errors either way";
    chart_add_band(chart, line);
    for (int point = 0; point <= POINTS; point++) {
        double values[RUNS];
        gather(recording, task, curve, point, values);
        const double margin = 2 * sample_deviation(values, RUNS) / sqrt(RUNS);
        line->values[point] = (float)sample_mean(values, RUNS);
        line->lows[point] = line->values[point] - (float)margin;
        line->highs[point] = line->values[point] + (float)margin;
    }
}

/* Drops the first tasks, which are a layered learner's lower layers. */
static void keep_last_tasks(json_t *owner, int count)
{
    json_t *tasks = json_object_get(owner, "tasks");
    while (json_count(tasks) > count)
        json_array_remove(tasks, 0);
}

void recordings_compare(const Recording *const *recordings, int count)
{
    json_t *arms = json_array();
    for (int i = 0; i < count; i++) {
        json_t *arm = results_new(recordings[i]->scenario, false);
        json_object_set_new(arm, "label", json_string(recordings[i]->label));
        keep_last_tasks(json_object_get(arm, "settings"), recordings[0]->scenario->task_count);
        for (int run = 0; run < RUNS; run++) {
            json_array_append_new(results_runs(arm), json_deep_copy(recordings[i]->results[run]));
            keep_last_tasks(json_item(results_runs(arm), run), recordings[0]->scenario->task_count);
        }
        json_array_append_new(arms, arm);
    }
    json_t *document = json_pack("{ss so}", "varied", "learner", "arms", arms);
    Text out = {0};
    comparison_analyse(document);
    comparison_print_table(&out, document);
    puts(text_string(&out));
    text_free(&out);
    json_decref(document);
}
