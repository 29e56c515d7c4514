/* mxof [SCENARIO]: watch it learn. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/files.h"
#include "cli/interrupt.h"
#include "screen/tui/screen.h"
#include "screen/tui/theme_file.h"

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

/* The files to be written have been checked, and the run may have made them since. */
static Scenario *load_again(const char *path, const void *flags, MxofError *error)
{
    Options options = flags ? *(const Options *)flags : (Options){.no_notices = true};
    options.force = true;
    return command_scenario(path, &options, error);
}

/* The flags that change a run, and --save, are for the first one only. */
static bool watch_each(Terminal *terminal, const Theme *theme, const Options *options, Model *model,
                       ExitNote *note, MxofError *error)
{
    static const Options none = {.no_notices = true};
    Options first = *options;
    first.no_notices = true;
    char name[MAX_NAME] = "";
    Leaving leaving = LEAVE_FOR_MENU;
    for (const Options *flags = &first; leaving != LEAVE_FOR_GOOD; flags = &none) {
        if (!model->scenario &&
            !(screen_choose(terminal, theme, name, leaving == LEAVE_FOR_NEXT, error) &&
              (!*name || command_model(name, flags, model, error))))
            return false;
        if (!model->scenario)
            break;
        const char *inputs[MAX_INPUT_FILES];
        const ScreenWishes wishes = {flags->paused,
                                     !options->no_twin,
                                     options->jobs,
                                     save_file_claim(flags->save, flags->save_every),
                                     files_list_inputs(inputs, options, model->scenario),
                                     flags->resume,
                                     {load_again, flags}};
        if (!screen_watch(terminal, theme, model, wishes, &leaving, note, error))
            return false;
        snprintf(name, sizeof name, "%s", model->scenario->path);
        model_free(model);
    }
    return true;
}

static bool watch(const Options *options, MxofError *error)
{
    /* Files are read first, so that their errors come before the screen opens. */
    Theme theme;
    if (!theme_load(&theme, options->theme ? options->theme : "default", error))
        return false;
    Model model;
    bool ok = command_model(options->operands.words[0], options, &model, error);
    reclaim_input(model.scenario);
    Terminal *terminal = ok ? terminal_open(options->ascii, !options->no_mouse, error) : NULL;
    ExitNote note = {""};
    ok = terminal && watch_each(terminal, &theme, options, &model, &note, error);
    if (terminal)
        interrupt_defer(terminal_close(terminal));
    if (*note.text)
        command_notify("%s", note.text);
    model_free(&model);
    return ok;
}

static bool watch_new(const Options *options, MxofError *error)
{
    Options named = *options;
    named.operands = (WordList){(const char *[]){NEW_SCENARIO}, 1};
    return watch(&named, error);
}

const Command new_command = {"new",
                             "",
                             0,
                             0,
                             "type tasks of your own on a sheet, and watch them learn",
                             "seed trials transfer jobs theme pace paused ascii no-mouse no-twin",
                             watch_new};

const Command watch_command = {
    "",
    "[SCENARIO]",
    0,
    1,
    "watch it learn; without an argument, choose a shipped one",
    SCENARIO_FLAGS
    " save save-every resume force jobs theme pace paused ascii no-mouse twin no-twin",
    watch};
