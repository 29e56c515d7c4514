/* Fitting a theme's colours to those that a terminal has. Its palette is never redefined. */
#ifndef MXOF_SCREEN_TUI_PALETTE_H
#define MXOF_SCREEN_TUI_PALETTE_H

#include "screen/draw/theme.h"

enum { DIRECT_COLOURS = 1 << 24 };

/* The terminal's number for a colour, or -1 for its default. `colours` is how many it has. */
int palette_number(Colour colour, int colours);

#endif
