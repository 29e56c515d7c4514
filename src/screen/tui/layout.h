/* Where things go: a pure function from a size to rectangles. An empty one is not shown. */
#ifndef MXOF_SCREEN_TUI_LAYOUT_H
#define MXOF_SCREEN_TUI_LAYOUT_H

#include "scenario/panels.h"
#include "screen/draw/canvas.h"

enum { LEAST_WIDTH = 30, LEAST_HEIGHT = 8 };

typedef struct {
    int width, height;
    int tasks;
    int caption_lines;
    PanelId focus;
    bool single;  /* one view fills the body */
    bool tutored; /* even a lone task has transfers */
    bool maps;    /* the tasks have maps, which are worth a place of their own */
    bool story;   /* one task's tree and a few transfers stand side by side */
} LayoutWishes;

typedef struct {
    bool fits;
    Rect header, timeline, body, caption, footer;
    Rect panels[PANELS];
} Layout;

Layout layout_of(LayoutWishes wishes);

#endif
