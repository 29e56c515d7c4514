/* The accuracy panel as a race: one task against its twin, and a line of words for each other. */
#ifndef MXOF_SCREEN_TUI_PANELS_RACE_H
#define MXOF_SCREEN_TUI_PANELS_RACE_H

#include "screen/tui/widgets.h"

bool race_fits(const Snapshot *snapshot, Rect area);

/* How many tasks show. */
int race_lines(const Snapshot *snapshot, Rect area);
void race_draw(const App *app, const Pane *pane, Pen *pen);

#endif
