/*
 * What panel 4 opens on: an arrow from each source to each task that it helped or harmed, what
 * tasks built by themselves, and what they tested and did not take.
 */
#ifndef MXOF_SCREEN_TUI_PANELS_ARROWS_H
#define MXOF_SCREEN_TUI_PANELS_ARROWS_H

#include "screen/tui/widgets.h"

/* With neither an arrow nor a find, it is of sources that were only tested. */
typedef struct {
    const Arrow *arrow;
    const Listing *find;
    int target, source, sources;
} Entry;

/* All zeros to begin with. It points into the snapshot of the last update. */
typedef struct {
    Entry *items;
    int count, capacity;
    int chosen; /* the first so many are the arrows into the selected task */
    Cursor cursor;
} Entries;

void arrows_update(App *app, const Pane *pane, Entries *entries);

/* These two need an entry. A click picks its place. */
void arrows_draw(const App *app, const Pane *pane, const Entries *entries, Pen *pen);
bool arrows_act(App *app, const Pane *pane, Entries *entries, Action action);

/* On a line of its own. */
void arrow_draw_briefly(const App *app, const Arrow *arrow, Pen *pen);

#endif
