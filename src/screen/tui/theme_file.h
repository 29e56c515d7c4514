/* Themes as people write them, in YAML. */
#ifndef MXOF_SCREEN_TUI_THEME_FILE_H
#define MXOF_SCREEN_TUI_THEME_FILE_H

#include "base/field.h"
#include "screen/draw/theme.h"

extern const Field theme_fields[];

/* Loads a file or a shipped theme. What it leaves out comes from the default theme. */
bool theme_load(Theme *theme, const char *name, MxofError *error);

bool theme_parse(Theme *theme, const char *name, const char *source, MxofError *error);

#endif
