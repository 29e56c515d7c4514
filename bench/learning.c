/* Median trials to solve, on seeds that nothing was tuned on, beside the most that is allowed. */
#include <stdio.h>

#include "base/table.h"
#include "experiment/run.h"
#include "experiment/statistics.h"
#include "experiment/summary.h"
#include "support/fixture.h"

enum { FIRST_SEED = 5001, MOST_SEEDS = 30 };

typedef struct {
    const char *scenario;
    int seeds, trials;
    int limits[12]; /* by task; 0 for none */
} Case;

static const Case cases[] = {
    {"hierarchical", 30, 50000, {8000, 7000, 12000}},
    {"hierarchical-18", 9, 200000, {40000, 50000}},
    {"carry-parity", 30, 150000, {30000, 30000}},
    {"multiplexer-parity", 30, 600000, {250000, 30000}},
    {"parity-ladder", 9, 100000, {[5] = 60000}},
};

static void add_median(Table *table, const json_t *results, int task)
{
    double trials[MOST_SEEDS];
    const int runs = json_count(results_runs(results));
    int solved = 0;
    for (int run = 0; run < runs; run++) {
        trials[run] = results_solved_at(results_task(results, run, task));
        solved += isfinite(trials[run]) != 0;
    }
    sample_sort(trials, runs);
    const Numeral median = numeral_trials(sample_median(trials, runs));
    if (runs == 0)
        table_number(table, "-");
    else if (solved == runs)
        table_number(table, "%s", median.text);
    else
        table_number(table, "%s (%d/%d)", median.text, solved, runs);
}

static void measure(Table *table, const Case *each, Recipe recipe)
{
    Scenario *scenario = fixture_load(each->scenario);
    const TransferMode own = scenario->transfer;
    json_t *results[TRANSFER_PROBING + 1] = {NULL};
    scenario->trials = each->trials;
    scenario->recipe = recipe;
    for (TransferMode mode = TRANSFER_OFF; mode <= own; mode++) {
        MxofError error;
        scenario->transfer = mode;
        results[mode] = plan_run(
            &(Plan){scenario, FIRST_SEED, each->seeds, true, workers_available(), NULL, NULL},
            &error);
        require(results[mode], "%s", error.message);
    }
    for (int task = 0; task < scenario->task_count; task++) {
        table_text(table, task ? "" : each->scenario);
        table_text(table, scenario->tasks[task].name);
        for (TransferMode mode = TRANSFER_OFF; mode <= TRANSFER_PROBING; mode++)
            add_median(table, results[mode], task);
        table_number(table, "%s",
                     each->limits[task] ? numeral_grouped(each->limits[task]).text : "");
    }
    for (TransferMode mode = TRANSFER_OFF; mode <= own; mode++)
        json_decref(results[mode]);
    mxof_scenario_free(scenario);
}

int main(void)
{
    for (Recipe recipe = 0; recipe_names[recipe]; recipe++) {
        Table table = {.columns = 6};
        Text out = {0};
        table_texts(&table, "scenario|task|alone|relatedness|probing|at most");
        for (int i = 0; i < COUNT_OF(cases); i++)
            measure(&table, &cases[i], recipe);
        table_finish(&table, &out);
        printf("Median trials to solve, recipe %s, seeds from %d\n%s\n", recipe_names[recipe],
               FIRST_SEED, text_string(&out));
        text_free(&out);
    }
    return 0;
}
