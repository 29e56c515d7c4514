#include "experiment/benefit.h"

#include <math.h>
#include <stdlib.h>

#include "base/must.h"
#include "experiment/results.h"
#include "experiment/statistics.h"
#include "output/text_table.h"

Benefit benefit_of(const double *with, const double *without, int pairs)
{
    Benefit benefit = {.with = sample_mean(with, pairs), .without = sample_mean(without, pairs)};
    double *shares = must_alloc((size_t)pairs, sizeof *shares);
    for (int i = 0; i < pairs; i++)
        shares[i] = (without[i] - with[i]) / fmax(1, fmax(benefit.with, benefit.without));
    benefit.saved = sample_mean(shares, pairs);
    benefit.interval = mean_interval(shares, pairs);
    free(shares);
    return benefit;
}

const char *benefit_verdict(const Benefit *benefit)
{
    return !benefit_is_clear(benefit) ? "no evidence" : benefit->saved > 0 ? "helped" : "hurt";
}

bool benefit_measure(json_t *run, const Scenario *scenario, Workers *workers,
                     const atomic_bool *stop, MxofError *error)
{
    json_t *arms = json_array();
    json_object_set_new(run, "mistakes", arms);
    bool ok = true;
    for (int silent = NO_TASK; ok && silent < scenario->task_count; silent++) {
        Setup setup = scenario_setup(scenario);
        if (silent != NO_TASK)
            setup.tasks[silent].silent = true;
        System *system = system_new(&setup, results_seed(run), error);
        if (!system)
            return false;
        system->workers = workers;
        while (ok && !(stop && *stop) && system->trial < scenario->trials &&
               !system_all_solved(system))
            ok = system_advance(system, min_int(system->epoch, scenario->trials - system->trial),
                                error);
        json_t *mistakes = json_array();
        for (int task = 0; task < system->task_count; task++)
            json_array_append_new(
                mistakes, json_integer(lround(score_mistakes(&system->tasks[task]->score))));
        json_array_append_new(arms, mistakes);
        system_free(system);
    }
    return ok;
}

static json_t *mistakes_of(const json_t *document, int run, int silent)
{
    return json_item(json_object_get(json_item(results_runs(document), run), "mistakes"),
                     silent + 1);
}

static json_t *row_of(const json_t *document, int source, int target)
{
    const int runs = json_count(results_runs(document));
    double *mistakes = must_alloc(2 * (size_t)runs, sizeof *mistakes);
    for (int run = 0; run < runs; run++) {
        mistakes[run] = json_number_value(json_item(mistakes_of(document, run, NO_TASK), target));
        mistakes[runs + run] =
            json_number_value(json_item(mistakes_of(document, run, source), target));
    }
    const Benefit benefit = benefit_of(mistakes, mistakes + runs, runs);
    free(mistakes);
    return json_pack(
        "{ss ss so so ss}", "source", json_text_at(results_task_settings(document, source), "name"),
        "target", json_text_at(results_task_settings(document, target), "name"), "saved",
        json_figure(benefit.saved), "interval",
        isnan(benefit.interval.low) ? json_null()
                                    : json_pack("[oo]", json_figure(benefit.interval.low),
                                                json_figure(benefit.interval.high)),
        "verdict", benefit_verdict(&benefit));
}

json_t *benefit_rows(const json_t *document)
{
    const int tasks = results_task_count(document);
    if (tasks < 2 || json_count(results_runs(document)) == 0)
        return NULL;
    for (int run = 0; run < json_count(results_runs(document)); run++)
        if (json_count(mistakes_of(document, run, tasks - 1)) != tasks)
            return NULL;
    json_t *rows = json_array();
    for (int pair = 0; pair < tasks * tasks; pair++)
        if (pair / tasks != pair % tasks)
            json_array_append_new(rows, row_of(document, pair / tasks, pair % tasks));
    return rows;
}

void benefit_print(Text *out, const json_t *rows, int tasks)
{
    text_add(out, "Measured benefit: the share of the column's mistakes that the row's CFs save.\n"
                  "A * marks a 95% interval that leaves out 0.\n");
    TextTable table = {.columns = tasks + 1};
    text_table_add(&table, "");
    for (int task = 0; task < tasks; task++)
        text_table_add(&table, json_text_at(json_item(rows, task * (tasks - 1)), "source"));
    for (int pair = 0, next = 0; pair < tasks * tasks; pair++) {
        const json_t *row = json_item(rows, next);
        const json_t *interval = json_object_get(row, "interval");
        if (pair % tasks == 0)
            text_table_add(&table, json_text_at(row, "source"));
        if (pair / tasks == pair % tasks) {
            text_table_number(&table, "- ");
            continue;
        }
        const bool clear =
            json_number_value(json_item(interval, 0)) * json_number_value(json_item(interval, 1)) >
            0;
        text_table_number(&table, "%+.0f%%%c", 100 * json_number_at(row, "saved"),
                          clear ? '*' : ' ');
        next++;
    }
    text_table_finish(&table, out);
}
