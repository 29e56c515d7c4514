/* mxof cv: cross-validate on a data set. */
#include "cli/command.h"
#include "cli/progress.h"
#include "learner/multitask/extensions/plateau.h"
#include "report/experiment/cross_validation.h"

static bool validate(const Options *options, MxofError *error)
{
    Options on_rows = *options;
    on_rows.needs_rows = true;
    Scenario *scenario = command_scenario(options->operands.words[0], &on_rows, error);
    if (!scenario)
        return false;
    bool ok =
        scenario->dataset ||
        error_input(error, "%s has no data set to cross-validate; try 'mxof run' or 'mxof compare'",
                    scenario->path);

    if (ok) {
        if (scenario->data.test && !options->quiet)
            command_notify("%s is a test file, so its rows are in no fold", scenario->data.test);
        Progress progress;
        progress_begin(&progress, options);
        const Plan plan = command_plan(scenario, options, &progress.monitor);
        Text predictions = {0};
        json_t *results = cross_validate(&plan, options->folds,
                                         options->predictions ? &predictions : NULL, error);
        ok = progress_end(&progress, error) && results;
        Text out = {0};
        if (ok)
            cross_validation_print(&out, results, options->format);
        ok = command_print(&out, error) && ok;
        if (ok && json_is_true(json_object_get(results, "still_improving")))
            command_notify(PLATEAU_ADVICE, plateau_advised_trials(scenario->trials));
        ok = command_export(ok ? options->predictions : NULL, &predictions, error) && ok;
        json_decref(results);
    }
    scenario_free(scenario);
    return ok;
}

const Command cv_command = {"cv",
                            "SCENARIO",
                            1,
                            1,
                            "cross-validate on a data set",
                            UNSPLIT_FLAGS
                            " folds runs until-solved predictions force jobs format quiet",
                            validate};
