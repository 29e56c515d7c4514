/* Median trials to solve, on seeds that nothing was tuned on, beside the most that is allowed. */
#include <stdio.h>

#include "base/statistics.h"
#include "report/experiment/run.h"
#include "report/experiment/summary.h"
#include "report/output/text_table.h"
#include "support/program.h"

enum { FIRST_SEED = 5001, MOST_SEEDS = 30 };

typedef struct {
    const char *scenario;
    int seeds, trials;
    int limits[MAX_TASKS]; /* by task; 0 for none */
    bool large;            /* only as it is shipped, and only its tasks that have a limit */
} Case;

static const Case cases[] = {
    {"hierarchical", 30, 50000, {8000, 7000, 12000}, false},
    {"hierarchical-18", 9, 200000, {40000, 50000}, false},
    {"carry-parity", 30, 150000, {30000, 30000}, false},
    {"multiplexer-parity", 30, 600000, {250000, 30000}, false},
    {"parity-ladder", 9, 100000, {[5] = 60000}, false},
    {"multiplexer-37", 9, 300000, {100000}, true},
    {"multiplexer-70", 9, 2000000, {2000000}, true},
    {"analogy", 11, 20000, {[1] = 6000}, true},
    {"multiplexer-135", 9, 2500000, {[3] = 1750000}, true},
};

static void add_median(TextTable *table, const json_t *results, int task)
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
        text_table_number(table, "-");
    else if (solved == runs)
        text_table_number(table, "%s", median.text);
    else
        text_table_number(table, "%s (%d/%d)", median.text, solved, runs);
}

static void measure(TextTable *table, const Case *each, Recipe recipe)
{
    Scenario *scenario = fixture_load(each->scenario);
    const TransferMode own = scenario->transfer;
    json_t *results[TRANSFER_MODES] = {NULL};
    scenario->trials = each->trials;
    scenario->recipe = recipe;
    for (TransferMode mode = TRANSFER_OFF; mode < TRANSFER_MODES; mode++) {
        const bool as_baseline = mode <= TRANSFER_RELATEDNESS || mode == TRANSFER_AUTO;
        if (mode != own && (each->large || !as_baseline))
            continue;
        MxofError error;
        scenario->transfer = mode;
        results[mode] = plan_run(
            &(Plan){scenario, FIRST_SEED, each->seeds, true, .jobs = workers_available()}, &error);
        require(results[mode], "%s", error.message);
    }
    for (int task = 0; task < scenario->task_count; task++) {
        if (each->large && !each->limits[task])
            continue;
        text_table_add(table, task && !each->large ? "" : each->scenario);
        text_table_add(table, scenario->tasks[task].name);
        for (TransferMode mode = TRANSFER_OFF; mode < TRANSFER_MODES; mode++)
            add_median(table, results[mode], task);
        text_table_number(table, "%s",
                          each->limits[task] ? numeral_grouped(each->limits[task]).text : "");
    }
    for (TransferMode mode = TRANSFER_OFF; mode < TRANSFER_MODES; mode++)
        json_decref(results[mode]);
    scenario_free(scenario);
}

int main(void)
{
    for (Recipe recipe = 0; recipe_names[recipe]; recipe++) {
        TextTable table = {.columns = 3 + TRANSFER_MODES};
        Text out = {0};
        text_table_add_all(&table, "scenario|task|alone|relatedness|probing|analogy|auto|at most");
        for (int i = 0; i < COUNT_OF(cases); i++)
            if (!cases[i].large || recipe == RECIPE_FAST)
                measure(&table, &cases[i], recipe);
        text_table_finish(&table, &out);
        printf("Median trials to solve, recipe %s, seeds from %d\n%s\n", recipe_names[recipe],
               FIRST_SEED, text_string(&out));
        text_free(&out);
    }
    fixture_enter_scratch();
    fixture_write(
        "mux11.yaml",
        "{learner: xcs, parameters: {population: 800}, tasks: [{problem: multiplexer, bits: 11}]}");
    fixture_write("mux20.yaml", "{learner: xcs, trials: 100000, parameters: {p_dont_care: 0.5}, "
                                "tasks: [{problem: multiplexer, bits: 20}]}");
    static const char *const baselines[] = {"run mux11.yaml", "run mux20.yaml",
                                            "compare multiplexer-layers"};
    for (int i = 0; i < COUNT_OF(baselines); i++)
        printf("%s\n", program_run("%s --seed %d --runs 30 --until-solved | sed '/^The median/,$d'",
                                   baselines[i], FIRST_SEED)
                           .out);
    return 0;
}
