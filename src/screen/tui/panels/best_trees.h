/* What one task has learned, as trees, with each borrowed part in its source's colour. */
#ifndef MXOF_SCREEN_TUI_PANELS_BEST_TREES_H
#define MXOF_SCREEN_TUI_PANELS_BEST_TREES_H

#include "screen/tui/app.h"

/* Its answer, or else its best CFs side by side. False, with nothing drawn, if none fits. */
bool best_trees_draw(const App *app, const Pane *pane, int task, Pen *pen);

#endif
