/* mxof [SCENARIO]: watch it learn. */
#include "cli/command.h"
#include "tui/screen.h"

static bool watch(const Options *options, MxofError *error)
{
    /* Files are read first, so that their errors come before the screen opens. */
    Theme theme;
    if (!theme_load(&theme, options->theme ? options->theme : "default", error))
        return false;
    Model model;
    bool ok = command_model(options->operands.words[0], options, &model, error);
    Terminal *terminal = ok ? terminal_open(options->ascii, !options->no_mouse, error) : NULL;
    char chosen[MAX_NAME] = "";
    ok = terminal && (model.scenario || screen_choose(terminal, &theme, chosen, error));
    ok = ok && (!*chosen || command_model(chosen, options, &model, error));
    if (ok && model.scenario)
        ok = screen_watch(
            terminal, &theme, &model,
            (ScreenWishes){options->paused, !options->no_twin, options->jobs, options->save},
            error);
    if (terminal)
        terminal_close(terminal);
    model_free(&model);
    return ok;
}

const Command watch_command = {"",
                               "[SCENARIO]",
                               0,
                               1,
                               "watch it learn; without an argument, choose a shipped one",
                               SCENARIO_FLAGS
                               " save resume jobs theme pace paused ascii no-mouse twin no-twin",
                               watch};
