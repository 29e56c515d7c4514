/* mxof rules: what a saved model or a run has learned, as short lists of rules and as formulas. */
#include <stdlib.h>

#include "base/must.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "experiment/run.h"
#include "explain/rule_list.h"

typedef struct {
    const Plan *plan;
    SaveFile file;
    System *resumed; /* may be NULL */
    json_t **runs;
} RuleRuns;

static bool learn_and_list(void *context, int index, Workers *workers, MxofError *error)
{
    const RuleRuns *work = context;
    const Plan *plan = work->plan;
    System *system = work->resumed
                         ? work->resumed
                         : scenario_start(plan->scenario, plan->first_seed + index, error);
    if (!system)
        return false;
    system->workers = workers;
    SaveFile file = work->file;
    const bool ok = plan_advance(plan, system, error) &&
                    (!*file.path || command_save(&file, plan->scenario, system, error));
    system->workers = NULL;
    if (ok && !monitor_stopped(plan->monitor))
        work->runs[index] = rule_lists_of(system);
    if (!work->resumed)
        system_free(system);
    return ok;
}

static bool run_scenario(json_t *runs, const Options *options, const Model *model, MxofError *error)
{
    Progress progress;
    progress_begin(&progress, options);
    const Scenario *scenario = model->scenario;
    const Plan plan = command_plan(scenario, options, &progress.monitor);
    RuleRuns work = {&plan, save_file_claim(options->save, 0), model->system,
                     must_alloc((size_t)plan.runs, sizeof(json_t *))};
    monitor_expect(plan.monitor, (int64_t)plan.runs * scenario->trials -
                                     (model->system ? model->system->trial : 0));
    const bool ok = run_pieces(plan.runs, plan.jobs, learn_and_list, &work, error);
    for (int i = 0; i < plan.runs; i++)
        json_array_append_new(runs, work.runs[i]);
    free(work.runs);
    return progress_end(&progress, error) && ok;
}

static bool check_no_run_flags(const Options *options, MxofError *error)
{
    for (const Field *flag = option_fields; flag->name; flag++)
        if (!option_listed(flag, "format quiet jobs") && options_given(options, flag->name))
            return error_input(
                error, "--%s is for a scenario; to let a model learn on, give it as --resume",
                flag->name);
    return true;
}

static bool list_rules(const Options *options, MxofError *error)
{
    const char *name = options->operands.words[0];
    if (!name && !options->resume)
        return error_input(error,
                           "too few arguments; usage: mxof rules MODEL, or mxof rules SCENARIO");
    if (options->runs > 1 && (options->save || options->resume || options->format == FORMAT_CSV))
        return error_input(
            error, "--runs does not go with --save, --resume or --format csv, which hold one run");
    Model model = {0};
    json_t *runs = json_array();
    const bool saved = name && model_is_meant(name);
    const bool ok = saved ? check_no_run_flags(options, error) && model_load(&model, name, error)
                          : command_model(name, options, &model, error) &&
                                run_scenario(runs, options, &model, error);
    if (ok && saved)
        json_array_append_new(runs, rule_lists_of(model.system));
    Text out = {0};
    if (ok)
        rule_lists_print(&out, runs, options->format);
    const bool printed = command_print(&out, error);
    if (ok && printed)
        command_notify_improving(runs, saved ? model.system->trial : model.scenario->trials);
    json_decref(runs);
    model_free(&model);
    return printed && ok;
}

const Command rules_command = {"rules",
                               "MODEL|SCENARIO",
                               0,
                               1,
                               "what was learned: short lists of rules, and formulas",
                               SCENARIO_FLAGS
                               " runs until-solved save resume force jobs quiet format",
                               list_rules};
