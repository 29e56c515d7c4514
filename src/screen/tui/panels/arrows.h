/* What panel 4 opens on: an arrow from each source to each task that it helped or harmed. */
#ifndef MXOF_SCREEN_TUI_PANELS_ARROWS_H
#define MXOF_SCREEN_TUI_PANELS_ARROWS_H

#include "screen/tui/widgets.h"

/* How many fit. */
int arrows_shown(const Snapshot *snapshot, Rect area);

/* A click picks an arrow's place in the snapshot's. */
void arrows_draw(const App *app, const Pane *pane, const Cursor *cursor, Pen *pen);

/* The transfer that an arrow's CF came by, or NULL if the journal has none. */
const Transfer *arrow_transfer(const Snapshot *snapshot, const Arrow *arrow);

#endif
