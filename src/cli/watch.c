/* mxof [SCENARIO]: watch it learn. */
#include "cli/command.h"
#include "tui/screen.h"

static bool watch(const Options *options, MxofError *error)
{
    /* Files are read first, so that their errors come before the screen opens. */
    Theme theme;
    if (!theme_load(&theme, options->theme ? options->theme : "default", error))
        return false;
    const bool named = options->operands.count > 0;
    Scenario *scenario =
        named ? command_scenario(options->operands.words[0], options, error) : NULL;
    if (named && !scenario)
        return false;

    Terminal *terminal = terminal_open(options->ascii, !options->no_mouse, error);
    char chosen[MAX_NAME] = "";
    bool ok = terminal && (named || screen_choose(terminal, &theme, chosen, error));
    if (ok && *chosen) {
        scenario = command_scenario(chosen, options, error);
        ok = scenario != NULL;
    }
    if (ok && scenario)
        ok = screen_watch(terminal, &theme, scenario,
                          (ScreenWishes){options->paused, !options->no_twin, options->jobs}, error);
    if (terminal)
        terminal_close(terminal);
    mxof_scenario_free(scenario);
    return ok;
}

const Command watch_command = {"",
                               "[SCENARIO]",
                               0,
                               1,
                               "watch it learn; without an argument, choose a shipped one",
                               SCENARIO_FLAGS " jobs theme pace paused ascii no-mouse no-twin",
                               watch};
