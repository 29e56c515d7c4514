/* mxof run: learn without a screen. */
#include "experiment/run.h"
#include "cli/command.h"
#include "cli/progress.h"

static bool run(const Options *options, MxofError *error)
{
    Scenario *scenario = command_scenario(options->operands.words[0], options, error);
    if (!scenario)
        return false;
    Progress progress;
    progress_begin(&progress, options);
    const Plan plan = {scenario,      scenario->seed,   options->runs, options->until_solved,
                       options->jobs, &progress.monitor};
    monitor_expect(plan.monitor, (int64_t)plan.runs * scenario->trials);
    json_t *results = plan_run(&plan, error);
    const bool complete = progress_end(&progress, error);

    Text out = {0};
    if (json_count(results_runs(results)) > 0)
        summary_print(&out, results, options->format);
    const bool ok = command_print(&out, error) && results && complete;
    json_decref(results);
    mxof_scenario_free(scenario);
    return ok;
}

const Command run_command = {"run",
                             "SCENARIO",
                             1,
                             1,
                             "learn without a screen",
                             SCENARIO_FLAGS " runs until-solved jobs format quiet",
                             run};
