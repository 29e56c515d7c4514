/* mxof [SCENARIO]: watch it learn. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "tui/screen.h"

/* Data that came through a pipe leaves the keys to be read from the terminal itself. */
static void reclaim_input(Scenario *scenario)
{
    const char **paths[MAX_DATA_PATHS];
    for (int i = scenario ? scenario_data_paths(scenario, paths) - 1 : -1; i >= 0; i--) {
        const int terminal = strcmp(*paths[i], "-") == 0 ? open("/dev/tty", O_RDWR) : -1;
        if (terminal < 0)
            continue;
        dup2(terminal, STDIN_FILENO);
        close(terminal);
    }
}

static SaveFile examine_save_file(const Options *options, const Model *resumed)
{
    SaveFile file = {.path = options->save, .autosave = autosave_every(options->save_every)};
    if (!options->save || !file_would_be_replaced(options->save))
        return file;
    Model other = {0};
    MxofError ignored;
    if (options->resume && file_is_same(options->resume, options->save))
        file.trials = resumed->system->trial;
    else if (model_load(&other, options->save, &ignored))
        file.trials = other.system->trial;
    model_free(&other);
    return file;
}

static bool watch(const Options *options, MxofError *error)
{
    /* Files are read first, so that their errors come before the screen opens. */
    Theme theme;
    if (!theme_load(&theme, options->theme ? options->theme : "default", error))
        return false;
    Model model;
    bool ok = command_model(options->operands.words[0], options, &model, error);
    const ScreenWishes wishes = {options->paused, !options->no_twin, options->jobs,
                                 ok ? examine_save_file(options, &model) : (SaveFile){0}};
    reclaim_input(model.scenario);
    Terminal *terminal = ok ? terminal_open(options->ascii, !options->no_mouse, error) : NULL;
    char chosen[MAX_NAME] = "";
    ok = terminal && (model.scenario || screen_choose(terminal, &theme, chosen, error));
    ok = ok && (!*chosen || command_model(chosen, options, &model, error));
    ExitNote note = {""};
    if (ok && model.scenario)
        ok = screen_watch(terminal, &theme, &model, wishes, &note, error);
    if (terminal)
        interrupt_defer(terminal_close(terminal));
    if (*note.text)
        command_notify("%s", note.text);
    model_free(&model);
    return ok;
}

const Command watch_command = {
    "",
    "[SCENARIO]",
    0,
    1,
    "watch it learn; without an argument, choose a shipped one",
    SCENARIO_FLAGS " save save-every resume jobs theme pace paused ascii no-mouse twin no-twin",
    watch};
