/* mxof rules: what a saved model or a run has learned, as short lists of rules and as formulas. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/must.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "report/experiment/run.h"
#include "report/explain/rule_list.h"
#include "report/explain/verilog.h"
#include "report/predict/predictor.h"

typedef struct {
    const Plan *plan;
    SaveFile file;
    Model *model; /* with a system only if one is resumed */
    json_t **runs;
    Format format;
} RuleRuns;

/* For Verilog, the module and its warnings take the place of the lists. */
static json_t *describe(Model *model, Format format)
{
    System *system = model->system;
    const Scenario *scenario = model->scenario;
    must(predictor_fit_readout(&model->readout, system));
    if (format != FORMAT_VERILOG) {
        json_t *lists = rule_lists_of(system, model->readout);
        if (scenario->data.tasks_by)
            json_object_set_new(lists, "positive",
                                json_string(task_class_name(scenario->tasks, true)));
        return lists;
    }
    Text texts[3] = {{0}};
    const char *name = file_base_name(scenario->path);
    text_add_bytes(&texts[2], name, strcspn(name, "."));
    verilog_print(&texts[0], &texts[1], system, text_string(&texts[2]));
    json_t *run =
        json_pack("{ss ss}", "module", text_string(&texts[0]), "warnings", text_string(&texts[1]));
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(&texts[i]);
    return run;
}

static bool check_circuit(const Options *options, const Scenario *scenario, MxofError *error)
{
    if (options->format != FORMAT_VERILOG || !scenario->split)
        return true;
    if (scenario->data.holdout > 0)
        return error_input(error, "--format verilog is for Boolean problems; a table of 0s and 1s "
                                  "is one if it has every possible row, or with --holdout 0");
    return error_input(
        error,
        "--format verilog is for Boolean problems, and this is no truth table: that holds "
        "only 0s and 1s, never gives one input two answers, and has up to %d inputs and %s rows, "
        "or %s rows if it has over %d inputs",
        MAX_TABLE_INPUTS, numeral_grouped(MAX_NARROW_ROWS).text,
        numeral_grouped(MAX_WIDE_ROWS).text, MAX_NARROW_INPUTS);
}

static bool learn_and_list(void *context, int index, Workers *workers, MxofError *error)
{
    const RuleRuns *work = context;
    const Plan *plan = work->plan;
    Model fresh = {work->model->scenario, NULL, NULL};
    Model *model = work->model->system ? work->model : &fresh;
    if (!model->system)
        fresh.system = scenario_start(plan->scenario, plan->first_seed + index, error);
    System *system = model->system;
    if (!system)
        return false;
    system->workers = workers;
    SaveFile file = work->file;
    const bool ok =
        plan_advance(plan, system, error) && (!*file.path || command_save(&file, model, error));
    system->workers = NULL;
    if (ok && !monitor_stopped(plan->monitor))
        work->runs[index] = describe(model, work->format);
    readout_free(fresh.readout);
    system_free(fresh.system);
    return ok;
}

static bool run_scenario(json_t *runs, const Options *options, Model *model, MxofError *error)
{
    Progress progress;
    progress_begin(&progress, options);
    const Scenario *scenario = model->scenario;
    const Plan plan = command_plan(scenario, options, &progress.monitor);
    RuleRuns work = {&plan, save_file_claim(options->save, 0), model,
                     must_alloc((size_t)plan.runs, sizeof(json_t *)), options->format};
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
    if (options->runs > 1 && (options->save || options->resume || options->format >= FORMAT_CSV))
        return error_input(error, "--runs does not go with --save, --resume or --format csv or "
                                  "verilog, which hold one run");
    Model model = {0};
    json_t *runs = json_array();
    const bool saved = name && model_is_meant(name);
    const bool ok = saved ? check_no_run_flags(options, error) && model_load(&model, name, error) &&
                                check_circuit(options, model.scenario, error)
                          : command_model(name, options, &model, error) &&
                                check_circuit(options, model.scenario, error) &&
                                run_scenario(runs, options, &model, error);
    if (ok && saved)
        json_array_append_new(runs, describe(&model, options->format));
    Text out = {0};
    if (ok && options->format == FORMAT_VERILOG) {
        text_add(&out, json_text_at(json_item(runs, 0), "module"));
        command_notify_all(json_text_at(json_item(runs, 0), "warnings"));
    } else if (ok) {
        rule_lists_print(&out, runs, options->format);
    }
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
