/* mxof compare: the same seeds under two or more settings. */
#include <string.h>

#include "base/must.h"
#include "base/words.h"
#include "cli/command.h"
#include "cli/present.h"
#include "cli/progress.h"
#include "report/experiment/comparison.h"
#include "scenario/load.h"
#include "scenario/schema.h"

enum { USUAL_RUNS = 30, USUAL_BENEFIT_TASKS = 4 };

typedef struct {
    const Field *varied;
    bool is_parameter, of_tasks;
    Arm arms[MAX_ARMS];
    int count;
} Lineup;

static bool find_varied(Lineup *lineup, const char *key, MxofError *error)
{
    static const char *const settings[] = {"transfer", "learner", "recipe",
                                           "concepts", "readout", NULL};
    lineup->of_tasks = words_equal(key, "noise") || words_equal(key, "examples");
    if (lineup->of_tasks) {
        lineup->varied = field_find(task_fields, key, "key", error);
        return true;
    }
    const int setting = words_find(settings, key);
    lineup->is_parameter = setting < 0;
    lineup->varied = setting < 0 ? field_find(parameter_fields, key, "parameter", error)
                                 : field_named(scenario_fields, settings[setting]);
    return lineup->varied || error_input(error,
                                         "--vary takes transfer, learner, recipe, concepts, "
                                         "readout, noise, examples or a parameter; %s",
                                         error->message);
}

/* Without a value, the arm is the scenario as it is. */
static bool add_arm(Lineup *lineup, const Scenario *base, const char *value, MxofError *error)
{
    if (lineup->count == MAX_ARMS)
        return error_input(error, "--vary: more values than the limit of %d", MAX_ARMS);
    Arm *arm = &lineup->arms[lineup->count++];
    Scenario *scenario = arm->scenario = scenario_borrow(base);
    must(scenario != NULL);
    const bool of_tasks = lineup->of_tasks;
    if (lineup->varied == field_named(task_fields, "examples") && !scenario->data.tasks_by)
        return error_input(
            error, "--vary examples sets the training rows of each site, and so needs --tasks-by");
    for (int task = 0; of_tasks && task < scenario->task_count; task++)
        if (!field_parse(lineup->varied, &scenario->tasks[task], value, NULL, error))
            return error_within(error, "--vary");
    if (value && !of_tasks &&
        (!scenario_set_key(scenario, lineup->varied->name, value, error) ||
         !scenario_settle(scenario, error)))
        return error_input(error, "--vary: %s", error->message);
    Text label = {0};
    field_print(&label, lineup->varied,
                lineup->is_parameter ? (const void *)&scenario->parameters.values
                : of_tasks           ? (const void *)scenario->tasks
                                     : scenario);
    arm->label = arena_take(&scenario->arena, &label);
    for (const Arm *other = lineup->arms; other < arm; other++)
        if (strcmp(other->label, arm->label) == 0)
            return error_input(error, "--vary: '%s' is given twice", arm->label);
    return true;
}

static bool has_traders(const Scenario *scenario)
{
    int traders = 0;
    for (int task = 0; task < scenario->task_count; task++)
        traders += scenario_learner(scenario, task) != LEARNER_XCS;
    return traders > 1 ||
           (traders == 1 && (scenario->teacher_set || scenario->tasks[0].hints.count));
}

/* A flag that the comparison would overrule is more likely a slip than meant. */
static bool check_not_overruled(const Options *options, const Lineup *lineup, MxofError *error)
{
    if (options->vary.count == 0)
        return !options_given(options, "transfer") || options->transfer != TRANSFER_OFF ||
               error_input(error,
                           "--transfer names the mode to compare with off, so it cannot be off");
    const char *key = lineup->varied->name;
    return lineup->is_parameter || lineup->of_tasks || !options_given(options, key) ||
           error_input(error, "--%s and --vary %s contradict each other; give one", key, key);
}

static bool line_up(Lineup *lineup, Scenario *scenario, WordList vary, MxofError *error)
{
    if (vary.count == 0) {
        if (!has_traders(scenario))
            return error_input(error, "transfer needs two tasks that XOF or XCSCFC learns; compare "
                                      "something else, as with --vary learner=xof,xcs");
        return find_varied(lineup, "transfer", error) && add_arm(lineup, scenario, "off", error) &&
               add_arm(lineup, scenario,
                       scenario->transfer == TRANSFER_OFF
                           ? transfer_names[scenario_usual_transfer(scenario)]
                           : NULL,
                       error);
    }
    const char *equals = strchr(vary.words[0], '=');
    if (!equals || vary.count < 2)
        return error_input(error,
                           "--vary needs a key and two or more values, as in population=500,2000");
    Text key = {0};
    text_add_bytes(&key, vary.words[0], (size_t)(equals - vary.words[0]));
    bool ok = find_varied(lineup, text_string(&key), error) &&
              add_arm(lineup, scenario, equals + 1, error);
    text_free(&key);
    for (int i = 1; ok && i < vary.count; i++)
        ok = strchr(vary.words[i], '=') ? error_input(error, "--vary takes one key at a time")
                                        : add_arm(lineup, scenario, vary.words[i], error);
    return ok;
}

static bool run_lineup(const Options *options, const Lineup *lineup, RunLog *run_log,
                       MxofError *error)
{
    const Scenario *first = lineup->arms[0].scenario;
    Progress progress;
    progress_begin(&progress, options);
    Plan plan = command_plan(first, options, &progress.monitor);
    plan.runs = options_given(options, "runs") ? options->runs : USUAL_RUNS;
    plan.run_log = run_log;
    plan.resplit = first->dataset && first->split->test.count &&
                   (!first->data.test || lineup->varied == field_named(task_fields, "examples"));
    const int usual = options->vary.count || first->split ? 0 : USUAL_BENEFIT_TASKS;
    plan.benefit =
        first->task_count <= (options_given(options, "benefit") ? options->benefit : usual);
    json_t *document =
        comparison_run(&plan, lineup->varied->name, lineup->arms, lineup->count, error);
    const bool complete = progress_end(&progress, error);
    if (!complete)
        error_failure(
            error, run_log ? "interrupted; the same command goes on from the finished runs"
                           : "interrupted; with --keep FILE, finished runs would have been kept");
    const bool ok = document && complete && present_results(options, document, error);
    json_decref(document);
    return ok;
}

static bool compare(const Options *options, MxofError *error)
{
    Lineup lineup = {0};
    RunLog *run_log = NULL;
    Scenario *scenario = command_scenario(options->operands.words[0], options, error);
    const bool ok = scenario && line_up(&lineup, scenario, options->vary, error) &&
                    check_not_overruled(options, &lineup, error) &&
                    present_prepare(options, &run_log, error) &&
                    run_lineup(options, &lineup, run_log, error);
    present_close_run_log(options, run_log);
    for (int i = 0; i < lineup.count; i++)
        scenario_free(lineup.arms[i].scenario);
    scenario_free(scenario);
    return ok;
}

const Command compare_command = {"compare",
                                 "SCENARIO",
                                 1,
                                 1,
                                 "the same seeds with and without transfer, with statistics",
                                 SCENARIO_FLAGS
                                 " vary benefit runs until-solved keep jobs quiet " PRESENT_FLAGS,
                                 compare};
