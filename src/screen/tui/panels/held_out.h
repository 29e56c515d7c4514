/* Panel 1 on data: how the bred rules do on held-out rows, against the twin's and a line to beat.
 */
#ifndef MXOF_SCREEN_TUI_PANELS_HELD_OUT_H
#define MXOF_SCREEN_TUI_PANELS_HELD_OUT_H

#include "screen/tui/widgets.h"

/* How many tasks get a line under the chart. */
int held_out_lines(const Snapshot *snapshot, Rect area);

void held_out_draw(const App *app, const Pane *pane, const Cursor *cursor, Pen *pen);

/* One task's standing on the pen's line, and under it the chart of all. */
void held_out_draw_task(const App *app, int task, Pen *pen);

#endif
