/* mxof aselm: design a multitask network. */
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/progress.h"
#include "report/experiment/design_picture.h"
#include "report/experiment/design_report.h"

enum { USUAL_STARTS = 30 };

static bool find_main(const Options *options, const Scenario *scenario, int *main, MxofError *error)
{
    *main = options->main ? scenario_find_task(scenario, options->main, error) : 0;
    if (options->main || numeric_rows_task_count(scenario) == 1)
        return *main != NO_TASK || error_within(error, "--main");
    return error_input(error, "say which task is the main one, such as: --main %s",
                       scenario->tasks[0].name);
}

static bool present(const Options *options, const Design *design, const NetworkComparison *trial,
                    json_t *entrants, MxofError *error)
{
    Text text = {0};
    design_report_print(&text, design, trial, entrants, options->format,
                        !options->ascii && strcmp(nl_langinfo(CODESET), "UTF-8") == 0);
    if (!command_print(&text, error))
        return false;
    picture_to_svg(&text, design);
    if (!command_export(options->svg, &text, error))
        return false;
    picture_to_dot(&text, design);
    return command_export(options->dot, &text, error);
}

static bool design_and_try(const Options *options, const NumericRows *numeric, int64_t seed,
                           MxofError *error)
{
    Progress progress;
    progress_begin(&progress, options);
    const NetworkComparison trial = {
        numeric,
        {options->connections ? options->connections : MAX_INPUTS, options->stop, options->neurons},
        options->folds,
        options_given(options, "runs") ? options->runs : USUAL_STARTS,
        seed,
        options->jobs,
        &progress.monitor};
    const bool tried = options_given(options, "folds");

    monitor_expect(trial.monitor, DESIGN_UNITS);
    json_t *entrants = tried && design_check_size(numeric, trial.rules.cap, error)
                           ? network_comparison_run(&trial, error)
                           : NULL;
    Design *design =
        entrants || !tried ? design_of_all(numeric, trial.rules, trial.monitor, error) : NULL;
    progress.quiet |= !design;
    const bool ok = progress_end(&progress, error) && design &&
                    present(options, design, &trial, entrants, error);
    free(design);
    json_decref(entrants);

    return ok;
}

static bool aselm(const Options *options, MxofError *error)
{
    if (options_given(options, "runs") && !options_given(options, "folds"))
        return error_input(
            error,
            "--runs counts the initialisations of --folds; a design has no randomness to repeat");
    Options on_rows = *options;
    on_rows.needs_rows = true;
    Scenario *scenario = command_scenario(options->operands.words[0], &on_rows, error);
    if (scenario && scenario->data.test && !options->quiet)
        command_notify("the rows of %s are pooled with the others, as in the paper",
                       scenario->data.test);
    NumericRows numeric = {0};
    int main = 0;
    const bool ok =
        scenario && find_main(options, scenario, &main, error) &&

        numeric_rows_of(&numeric, scenario,
                        (Sampling){main, scenario->seed, options->samples, options->folds},
                        error) &&
        design_and_try(options, &numeric, scenario->seed, error);
    numeric_rows_free(&numeric);
    scenario_free(scenario);
    return ok;
}

const Command aselm_command = {
    "aselm",
    "SCENARIO --main TASK",
    1,
    1,
    "design a multitask network",
    "main samples connections neurons stop folds runs seed target ignore test "
    "group data jobs format svg dot force ascii quiet",
    aselm};
