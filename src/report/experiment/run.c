#include "report/experiment/run.h"

#include <stdlib.h>

#include "base/must.h"
#include "report/experiment/benefit.h"
#include "report/experiment/help_report.h"
#include "report/experiment/results.h"
#include "scenario/load.h"

typedef struct {
    PieceOfWork *piece;
    void *context;
    Workers *inner;
    atomic_bool failed;
    MxofError *error;
} Pieces;

typedef struct {
    const Plan *plan;
    const json_t *document; /* without runs */
    json_t **results;
} Runs;

/* A run is asked whether it is solved only at whole epochs, so a resumed one stops alike. */
bool plan_finished(const Plan *plan, const System *system)
{
    return system->trial >= plan->scenario->trials ||
           (plan->until_solved && system->trial % system->epoch == 0 && system_all_solved(system));
}

bool plan_step(const Plan *plan, System *system, MxofError *error)
{
    const int step = min_int(min_int(BATCH_SIZE, system->epoch - system->trial % system->epoch),
                             plan->scenario->trials - system->trial);
    monitor_advance(plan->monitor, step);
    return system_advance(system, step, error);
}

/* `watch` may be NULL. */
static bool advance(const Plan *plan, System *system, HelpWatch *watch, MxofError *error)
{
    while (!plan_finished(plan, system)) {
        if (monitor_stopped(plan->monitor))
            return true;
        if (!plan_step(plan, system, error))
            return false;
        if (watch && (system->trial % system->epoch == 0 || plan_finished(plan, system)))
            help_watch(watch, system);
    }
    monitor_advance(plan->monitor, max_int(0, plan->scenario->trials - system->trial));
    return true;
}

bool plan_advance(const Plan *plan, System *system, MxofError *error)
{
    return advance(plan, system, NULL, error);
}

static void do_piece(void *context, int index)
{
    Pieces *pieces = context;
    MxofError error;
    if (!pieces->failed && !pieces->piece(pieces->context, index, pieces->inner, &error) &&
        !atomic_exchange(&pieces->failed, true))
        *pieces->error = error;
}

bool run_pieces(int count, int jobs, PieceOfWork *piece, void *context, MxofError *error)
{
    const bool side_by_side = 2 * count > jobs && count > 1;
    Workers *workers = workers_new(min_int(jobs, side_by_side ? count : MAX_TASKS));
    Pieces pieces = {
        .piece = piece, .context = context, .inner = side_by_side ? NULL : workers, .error = error};
    workers_run(side_by_side ? workers : NULL, count, do_piece, &pieces);
    workers_free(workers);
    return !pieces.failed;
}

/* A run whose benefit was cut short counts as unfinished. */
static bool add_benefit(const Plan *plan, json_t **run, Workers *workers, MxofError *error)
{
    if (!plan->benefit || !*run || json_object_get(*run, "mistakes"))
        return true;
    const bool ok = benefit_measure(*run, plan->scenario, workers,
                                    plan->monitor ? plan->monitor->stop : NULL, error);
    if (monitor_stopped(plan->monitor)) {
        json_decref(*run);
        *run = NULL;
    }
    return ok;
}

static bool run_system(const Runs *runs, int index, System *system, MxofError *error)
{
    HelpWatch watch = {.alone = json_item(runs->plan->alone, index)};
    help_init(&watch.help);
    const bool ok = advance(runs->plan, system, watch.alone ? &watch : NULL, error);
    Readout *readout = NULL;
    if (ok && plan_finished(runs->plan, system)) {
        must(predictor_fit_readout(&readout, system));
        runs->results[index] = results_of_system(system, readout);
    }
    readout_free(readout);
    if (watch.alone && runs->results[index])
        help_add_to_run(runs->results[index], runs->document, &watch, &system->setup);
    help_free(&watch.help);
    return ok;
}

static bool run_seed(void *context, int index, Workers *workers, MxofError *error)
{
    const Runs *runs = context;
    const Plan *plan = runs->plan;
    if (monitor_stopped(plan->monitor))
        return true;
    if (plan->run_log)
        runs->results[index] =
            run_log_find(plan->run_log, runs->document, plan->first_seed + index);
    /* One that was kept by another command may lack its help, or have it against other twins. */
    const bool kept = runs->results[index] != NULL;
    if (!plan->alone)
        json_object_del(runs->results[index], "help");
    if (kept && (!plan->alone || json_object_get(runs->results[index], "help"))) {
        monitor_advance(plan->monitor, plan->scenario->trials);
        return add_benefit(plan, &runs->results[index], workers, error);
    }
    json_decref(runs->results[index]);
    runs->results[index] = NULL;
    Setup setup = scenario_setup(plan->scenario);
    Split *split =
        plan->resplit ? scenario_split(plan->scenario, plan->first_seed + index, error) : NULL;
    if (split)
        setup_use_split(&setup, split);
    System *system =
        split || !plan->resplit ? system_new(&setup, plan->first_seed + index, error) : NULL;
    if (!system) {
        split_free(split);
        return false;
    }
    system->workers = workers;
    const bool ok = run_system(runs, index, system, error);
    system_free(system);
    split_free(split);
    return ok && add_benefit(plan, &runs->results[index], workers, error) &&
           (!runs->results[index] || !plan->run_log || kept ||
            run_log_add(plan->run_log, runs->document, runs->results[index], error));
}

json_t *plan_run(const Plan *plan, MxofError *error)
{
    json_t *document = results_new(plan->scenario, plan->until_solved);
    if (plan->resplit)
        json_object_set_new(json_object_get(document, "settings"), "resplit", json_true());
    Runs runs = {plan, document, must_alloc((size_t)plan->runs, sizeof(json_t *))};
    const bool ok =
        run_pieces(plan->runs, min_int(plan->jobs, plan->runs * plan->scenario->task_count),
                   run_seed, &runs, error);
    for (int i = 0; i < plan->runs; i++)
        if (runs.results[i])
            json_array_append_new(results_runs(document), runs.results[i]);
    free(runs.results);
    if (ok)
        return document;
    json_decref(document);
    return NULL;
}
