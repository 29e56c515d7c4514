/* The screen from start to end: the chooser if need be, then the run. */
#ifndef MXOF_SCREEN_TUI_SCREEN_H
#define MXOF_SCREEN_TUI_SCREEN_H

#include "scenario/model/model.h"
#include "screen/draw/theme.h"
#include "screen/live/saver.h"
#include "screen/tui/app.h"
#include "screen/tui/terminal.h"

/* The shipped scenario that opens on its sheet. */
#define NEW_SCENARIO "new"

typedef struct {
    bool paused, twinned;
    int jobs;
    SaveFile file;
    WordList inputs;     /* the files that it has read, but for the resumed model */
    const char *resumed; /* may be NULL */
    ScenarioLoader loader;
} ScreenWishes;

/*
 * Lets the user pick a shipped scenario, starting at the one after `name`, or with `at_once` takes
 * that one if it is a lesson. `name` is empty afterwards if the user quits instead.
 */
bool screen_choose(Terminal *terminal, const Theme *theme, char name[MAX_NAME], bool at_once,
                   MxofError *error);

/* Shows the model's scenario until the user quits, going on from its system if it has one. */
bool screen_watch(Terminal *terminal, const Theme *theme, const Model *model, ScreenWishes wishes,
                  Leaving *leaving, ExitNote *note, MxofError *error);

#endif
