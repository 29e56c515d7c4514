#include "report/experiment/benefit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/statistics.h"
#include "report/experiment/results.h"
#include "report/output/text_table.h"
#include "report/predict/assessment.h"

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

static const char *benefit_verdict(const Benefit *benefit)
{
    return !benefit_is_clear(benefit) ? "no evidence" : benefit->saved > 0 ? "helped" : "hurt";
}

int experiment_step(const Experiment *experiment)
{
    return round_up(max_int(1, (experiment->end - experiment->from - 1) / EXPERIMENT_POINTS + 1),
                    experiment->setup.epoch);
}

static bool is_stopped(const Experiment *experiment)
{
    return experiment->stop && *experiment->stop;
}

bool experiment_advance(const Experiment *experiment, System *system, int trial, MxofError *error)
{
    while (system->trial < trial && !is_stopped(experiment))
        if (!system_advance(system, min_int(system->epoch, trial - system->trial), error))
            return false;
    return true;
}

static System *branch_off(const Experiment *experiment, Restriction restriction, int round,
                          MxofError *error)
{
    Setup setup = experiment->setup;
    for (int task = 0; task < setup.task_count; task++) {
        setup.tasks[task].silent |= task_set_has(restriction.silenced, task);
        setup.tasks[task].refused = task == experiment->target ? restriction.refused : 0;
        setup.tasks[task].unaided = task == experiment->target && restriction.unaided;
    }
    if (experiment->start.length == 0)
        return system_new(&setup, experiment->seed, error);
    Archive archive =
        archive_reader(experiment->start.bytes, experiment->start.length, ARCHIVE_FORMAT);
    System *system = system_restore(&setup, &archive, error);
    if (system)
        system_branch(system, (uint64_t)round);
    return system;
}

static bool count_mistakes(System *system, bool held_out, float *mistakes)
{
    Assessment assessment = {0};
    Predictor predictor = {0};
    Readout *readout = NULL;
    const bool ok = !held_out || (predictor_fit_readout(&readout, system) &&
                                  predictor_of_system(&predictor, system, readout) &&
                                  assessment_make(&assessment, &predictor, true, MAX_ROWS, NULL));
    for (int task = 0; task < system->task_count; task++)
        mistakes[task] =
            held_out ? (float)(assessment.outcomes[task][0][1] + assessment.outcomes[task][1][0])
                     : (float)score_mistakes_to_solve(&system->tasks[task]->score);
    predictor_free(&predictor);
    readout_free(readout);
    return ok;
}

/* Whether the target is solved, or with NO_TASK every task, and no change is still to come. */
static bool is_over(const System *system, int target)
{
    for (int i = 0; i < system->setup.event_count; i++) {
        const Event *event = &system->setup.events[i];
        if ((event->kind == EVENT_PROBLEM || event->kind == EVENT_NOISE) &&
            round_up(event->at, system->epoch) >= system->trial)
            return false;
    }
    for (int task = 0; task < system->task_count; task++)
        if ((target == NO_TASK || task == target) && !system->tasks[task]->score.solved_in &&
            system_task_phase(system, task) != TASK_RETIRED)
            return false;
    return true;
}

bool experiment_run(const Experiment *experiment, Restriction restriction, int round,
                    Workers *workers, Continuation *result, MxofError *error)
{
    const int target = experiment->target;
    System *system = branch_off(experiment, restriction, round, error);
    if (!system)
        return false;
    system->workers = workers;
    const bool held_out = experiment_judges_held_out(experiment);
    bool ok = true;
    for (int point = 0; ok && point <= EXPERIMENT_POINTS; point++) {
        if ((held_out || !is_over(system, target)) && system->trial < experiment->end) {
            ok = experiment_advance(
                experiment, system,
                min_int(experiment->end, experiment->from + point * experiment_step(experiment)),
                error);
            result->points = point;
        }
        const Score *score = &system->tasks[max_int(target, 0)]->score;
        result->accuracy[point] = score->trials ? (float)score_accuracy(score) : 0.5F;
    }
    ok = ok && (count_mistakes(system, held_out && !is_stopped(experiment), result->mistakes) ||
                error_memory(error));
    system_free(system);
    return ok;
}

bool benefit_measure(json_t *run, const Scenario *scenario, Workers *workers,
                     const atomic_bool *stop, MxofError *error)
{
    const Experiment experiment = {scenario_setup(scenario), results_seed(run), NO_TASK,
                                   .end = scenario->trials, .stop = stop};
    json_t *arms = json_array();
    json_object_set_new(run, "mistakes", arms);
    for (int silent = NO_TASK; silent < scenario->task_count; silent++) {
        Continuation result;
        if (!experiment_run(&experiment, (Restriction){.silenced = task_set_of(silent)}, 0, workers,
                            &result, error))
            return false;
        json_t *mistakes = json_array();
        for (int task = 0; task < scenario->task_count; task++)
            json_array_append_new(mistakes, json_integer(lroundf(result.mistakes[task])));
        json_array_append_new(arms, mistakes);
    }
    return true;
}

static json_t *mistakes_of(const json_t *document, int run, int silent)
{
    return json_item(results_of_run(document, run, "mistakes"), silent + 1);
}

static json_t *row_of(const json_t *document, int source, int target)
{
    const int runs = results_run_count(document);
    double *mistakes = must_alloc(2 * (size_t)runs, sizeof *mistakes);
    for (int run = 0; run < runs; run++) {
        mistakes[run] = json_number_value(json_item(mistakes_of(document, run, NO_TASK), target));
        mistakes[runs + run] =
            json_number_value(json_item(mistakes_of(document, run, source), target));
    }
    const Benefit benefit = benefit_of(mistakes, mistakes + runs, runs);
    free(mistakes);
    return json_pack(
        "{ss ss so so ss}", "source", results_task_name(document, source), "target",
        results_task_name(document, target), "saved", json_figure(benefit.saved), "interval",
        isnan(benefit.interval.low) ? json_null()
                                    : json_pack("[oo]", json_figure(benefit.interval.low),
                                                json_figure(benefit.interval.high)),
        "verdict", benefit_verdict(&benefit));
}

json_t *benefit_rows(const json_t *document)
{
    const int tasks = results_task_count(document);
    if (tasks < 2 || results_run_count(document) == 0)
        return NULL;
    for (int run = 0; run < results_run_count(document); run++)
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
    text_add(out,
             "\nMeasured benefit: the share of the column's mistakes that the row's CFs save.\n"
             "A * marks a 95% interval that leaves out 0.\n");
    TextTable table = text_table_new("");
    for (int task = 0; task < tasks; task++)
        text_table_add_column(&table, json_text_at(json_item(rows, task * (tasks - 1)), "source"));
    for (int pair = 0, next = 0; pair < tasks * tasks; pair++) {
        const json_t *row = json_item(rows, next);

        if (pair % tasks == 0)
            text_table_add(&table, json_text_at(row, "source"));
        if (pair / tasks == pair % tasks) {
            text_table_number(&table, "- ");
            continue;
        }
        const bool clear =
            strcmp(json_text_at(row, "verdict"), benefit_verdict(&(Benefit){0})) != 0;
        text_table_number(&table, "%+.0f%%%c", 100 * json_number_at(row, "saved"),
                          clear ? '*' : ' ');
        next++;
    }
    text_table_finish(&table, out);
}
