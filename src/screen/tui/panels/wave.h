/* The accuracy panel for more tasks than lines: a small bar each, so that solutions spread as a
 * wave. */
#ifndef MXOF_SCREEN_TUI_PANELS_WAVE_H
#define MXOF_SCREEN_TUI_PANELS_WAVE_H

#include "screen/tui/app.h"

bool wave_is_needed(int tasks, Rect area);
void wave_draw(const App *app, const Pane *pane, Pen *pen);

#endif
