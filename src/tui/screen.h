/* The screen from start to end: the chooser if need be, then the run. */
#ifndef MXOF_TUI_SCREEN_H
#define MXOF_TUI_SCREEN_H

#include "draw/theme.h"
#include "scenario/scenario.h"
#include "tui/terminal.h"

typedef struct {
    bool paused, twinned;
    int jobs;
} ScreenWishes;

/* Lets the user pick a shipped scenario. `name` stays empty if the user quits instead. */
bool screen_choose(Terminal *terminal, const Theme *theme, char name[MAX_NAME], MxofError *error);

/* Shows a scenario until the user quits. */
bool screen_watch(Terminal *terminal, const Theme *theme, const Scenario *scenario,
                  ScreenWishes wishes, MxofError *error);

#endif
