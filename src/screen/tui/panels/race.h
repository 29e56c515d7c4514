/* One task against its twin, in curves and in words. */
#ifndef MXOF_SCREEN_TUI_PANELS_RACE_H
#define MXOF_SCREEN_TUI_PANELS_RACE_H

#include "screen/tui/widgets.h"

/* A task's curve against its twin's, on all of the pen's page. Adds to `key` what the other lines
 * that show are. */
void race_draw_chart(const App *app, int task, Pen *pen, Text *key, bool in_full);

/* Such as "✓ 140 mistakes; alone, 1,900", in as many words as the line has room for. */
void race_draw_standing(const Snapshot *snapshot, int task, Pen *pen);

void race_draw_since_change(const Snapshot *snapshot, int task, Pen *pen);

/* On the pane's border: when the task and its twin were solved. */
void race_note_solving(const Snapshot *snapshot, int task, const Pane *pane, const Pen *pen);

#endif
