/* mxof run: learn without a screen. */
#include "report/experiment/run.h"
#include "base/clock.h"
#include "base/must.h"
#include "cli/command.h"
#include "cli/present.h"
#include "cli/progress.h"
#include "scenario/model/save_file.h"

/* Saves now and then. A failure of that is told once, since a later save may well work. */
static bool learn(const Plan *plan, SaveFile *file, Model *model, MxofError *error)
{
    System *system = model->system;
    int saved_trial = 0;
    bool told = false;
    while (!plan_finished(plan, system) && !monitor_stopped(plan->monitor)) {
        if (!plan_step(plan, system, error))
            return saved_trial && error_failure(error, "%s at trial %s; %s holds trial %s",
                                                error->message, numeral_grouped(system->trial).text,
                                                file->path, numeral_grouped(saved_trial).text);
        if (!*file->path || clock_now() < file->due)
            continue;
        const bool saved = command_save(file, model, error);
        if (!saved && !told)
            command_notify("%s; the run goes on", error->message);
        saved_trial = saved ? system->trial : saved_trial;
        told |= !saved;
    }
    return true;
}

/* One run, which may start from a model and end in one. If only the save fails, there are results.
 */
static json_t *run_model(const Plan *plan, SaveFile *file, Model *model, bool *saved,
                         MxofError *error)
{
    if (!model->system)
        model->system = scenario_start(plan->scenario, plan->first_seed, error);
    if (!model->system)
        return NULL;
    monitor_expect(plan->monitor, -model->system->trial);
    model->system->workers = workers_new(min_int(plan->jobs, plan->scenario->task_count));
    const bool ok = learn(plan, file, model, error);
    workers_free(model->system->workers);
    model->system->workers = NULL;
    if (!ok)
        return NULL;
    must(!plan_finished(plan, model->system) ||
         predictor_fit_readout(&model->readout, model->system));
    *saved = !*file->path || command_save(file, model, error);
    json_t *results = results_new(plan->scenario, plan->until_solved);
    if (!monitor_stopped(plan->monitor))
        json_array_append_new(results_runs(results),
                              results_of_system(model->system, model->readout));
    return results;
}

static bool run_loaded(const Options *options, Model *model, RunLog *run_log, MxofError *error)
{
    const Scenario *scenario = model->scenario;
    if (model->system && model->system->trial == scenario->trials && !options->quiet)
        command_notify("%s has had its %s trials; to learn more, give a higher --trials",
                       options->resume, numeral_grouped(scenario->trials).text);
    Progress progress;
    progress_begin(&progress, options);
    Plan plan = command_plan(scenario, options, &progress.monitor);
    plan.run_log = run_log;
    monitor_expect(plan.monitor, (int64_t)plan.runs * scenario->trials);
    bool saved = true;
    SaveFile file = save_file_claim(options->save, options->save_every);
    json_t *results = options->save || model->system ? run_model(&plan, &file, model, &saved, error)
                                                     : plan_run(&plan, error);
    MxofError interruption;
    const bool complete = progress_end(&progress, &interruption);
    if (results && !complete && options->save && saved)
        error_failure(error, "interrupted at trial %s; go on with --resume %s",
                      numeral_grouped(model->system->trial).text, file.path);
    else if (results && !complete && saved)
        *error = interruption;
    MxofError unprinted;
    const bool printed = results_run_count(results) > 0 &&
                         present_results(options, results, saved ? error : &unprinted);
    const bool ok = printed && complete && saved;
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
    RunLog *run_log = NULL;
    const bool ok = command_model(options->operands.words[0], options, &model, error) &&
                    present_prepare(options, &run_log, error) &&
                    run_loaded(options, &model, run_log, error);
    present_close_run_log(options, run_log);
    model_free(&model);
    return ok;
}

const Command run_command = {
    "run",
    "SCENARIO",
    0,
    1,
    "learn without a screen",
    SCENARIO_FLAGS " runs until-solved save save-every resume keep jobs quiet " PRESENT_FLAGS,
    run};
