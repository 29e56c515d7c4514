#include "cli/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

const Command *const commands[] = {&watch_command, &list_command, &check_command, &run_command,
                                   NULL};

static bool apply_flags(Scenario *scenario, const Options *options, MxofError *error)
{
    scenario->overridden = (options_given(options, "seed") && options->seed != scenario->seed) ||
                           options_given(options, "transfer") || options_given(options, "recipe") ||
                           options_given(options, "set");
    if (options_given(options, "seed"))
        scenario->seed = options->seed;
    if (options_given(options, "trials"))
        scenario->trials = options->trials;
    if (options_given(options, "pace"))
        scenario->pace = options->pace;
    if (options_given(options, "recipe"))
        scenario->recipe = options->recipe;
    if (options_given(options, "transfer"))
        scenario_fix_transfer(scenario, options->transfer);
    for (int i = 0; i < options->set.count; i++)
        if (!scenario_set(scenario, options->set.words[i], error))
            return error_input(error, "--set: %s", error->message);
    return scenario_check_size(scenario, error);
}

Scenario *command_scenario(const char *name, const Options *options, MxofError *error)
{
    Scenario *scenario = mxof_scenario_load(name, error);
    if (!scenario || apply_flags(scenario, options, error))
        return scenario;
    mxof_scenario_free(scenario);
    return NULL;
}

bool command_print(Text *text, MxofError *error)
{
    bool ok = !text->failed || error_memory(error);
    if (ok &&
        (fwrite(text_string(text), 1, text->length, stdout) != text->length || fflush(stdout) != 0))
        ok = error_failure(error, "cannot write the results: %s", strerror(errno));
    text_free(text);
    return ok;
}
