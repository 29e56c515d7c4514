/* The accuracy panel as a race: one task against its twin, and a line of words for the others. */
#ifndef MXOF_SCREEN_TUI_PANELS_RACE_H
#define MXOF_SCREEN_TUI_PANELS_RACE_H

#include "screen/tui/widgets.h"

bool race_fits(const Snapshot *snapshot, Rect area);

/* Returns how many tasks show. If that is not all, those that matter most come first. */
int race_order(const Snapshot *snapshot, Rect area, int order[MAX_TASKS]);

void race_draw(const App *app, const Pane *pane, const Cursor *cursor, const int *order, Pen *pen);

/* A task's curve against its twin's, on all of the pen's page. */
void race_draw_chart(const App *app, int task, Pen *pen);

/* Such as "✓ 140 mistakes; alone, 1,900", in as many words as the line has room for. */
void race_draw_standing(const Snapshot *snapshot, int task, Pen *pen);

#endif
