/* mxof run: learn without a screen. */
#include "experiment/run.h"
#include "cli/command.h"
#include "cli/present.h"
#include "cli/progress.h"

/* One run, which may start from a model and end in one. It is saved even if it is interrupted. */
static json_t *run_model(const Plan *plan, Model *model, const char *save, MxofError *error)
{
    if (!model->system)
        model->system = mxof_system_new(plan->scenario, plan->first_seed, error);
    if (!model->system)
        return NULL;
    model->system->workers = workers_new(min_int(plan->jobs, plan->scenario->task_count));
    const bool ok = plan_advance(plan, model->system, error) &&
                    (!save || model_save(model->system, save, error));
    workers_free(model->system->workers);
    model->system->workers = NULL;
    if (!ok)
        return NULL;
    json_t *results = results_new(plan->scenario, plan->until_solved);
    if (!monitor_stopped(plan->monitor))
        json_array_append_new(results_runs(results), results_of_system(model->system));
    return results;
}

static bool run_loaded(const Options *options, Model *model, Logbook *logbook, MxofError *error)
{
    const Scenario *scenario = model->scenario;
    if (model->system && model->system->trial == scenario->trials && !options->quiet) {
        Text notice = {0};
        text_printf(&notice, "%s has had its %s trials; to learn more, give a higher --trials",
                    options->resume, numeral_grouped(scenario->trials).text);
        command_notify(&notice);
    }
    Progress progress;
    progress_begin(&progress, options);
    const Plan plan = {scenario,      scenario->seed,    options->runs, options->until_solved,
                       options->jobs, &progress.monitor, logbook};
    monitor_expect(plan.monitor, (int64_t)plan.runs * scenario->trials);
    json_t *results = options->save || model->system ? run_model(&plan, model, options->save, error)
                                                     : plan_run(&plan, error);
    MxofError interruption;
    const bool complete = progress_end(&progress, &interruption);
    if (results && !complete && options->save)
        error_failure(error, "interrupted at trial %s; go on with --resume %s",
                      numeral_grouped(model->system->trial).text, options->save);
    else if (results && !complete)
        *error = interruption;

    const bool ok = json_count(results_runs(results)) > 0 &&
                    present_results(options, results, error) && complete;
    json_decref(results);
    return ok;
}

static bool run(const Options *options, MxofError *error)
{
    if (options->operands.count == 0 && !options->resume)
        return error_input(error, "too few arguments; usage: mxof run SCENARIO");
    if ((options->runs > 1 || options->keep) && (options->save || options->resume))
        return error_input(
            error, "a model holds one run, so --save and --resume do not go with --runs or --keep");
    Model model;
    Logbook *logbook = NULL;
    const bool ok = command_model(options->operands.words[0], options, &model, error) &&
                    present_prepare(options, &logbook, error) &&
                    run_loaded(options, &model, logbook, error);
    present_close_logbook(options, logbook);
    model_free(&model);
    return ok;
}

const Command run_command = {"run",
                             "SCENARIO",
                             0,
                             1,
                             "learn without a screen",
                             SCENARIO_FLAGS
                             " runs until-solved save resume keep jobs quiet " PRESENT_FLAGS,
                             run};
