/* What panel 3 shows of a learner without an OL. */
#ifndef MXOF_SCREEN_TUI_PANELS_BEST_RULES_H
#define MXOF_SCREEN_TUI_PANELS_BEST_RULES_H

#include "screen/tui/app.h"

/* The task's fittest rules, a line each from the pen on. It needs the task's book. */
void best_rules_draw(const App *app, int task, Pen *pen);

#endif
