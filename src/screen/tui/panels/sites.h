/* Panel 4 where sites answer without rules: each one's effects, and whom it draws on. */
#ifndef MXOF_SCREEN_TUI_PANELS_SITES_H
#define MXOF_SCREEN_TUI_PANELS_SITES_H

#include "screen/tui/widgets.h"

/* Until the first read-out shows otherwise, it is taken that they do. */
bool sites_answer_without_rules(const App *app);

/* It stands in for that of transfers, and has no state. */
extern const View sites_view;

#endif
