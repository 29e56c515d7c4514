/* The lines above and below the views. */
#ifndef MXOF_SCREEN_TUI_BARS_H
#define MXOF_SCREEN_TUI_BARS_H

#include "screen/tui/app.h"

void header_draw(const App *app, Canvas *canvas);
void timeline_draw(const App *app, Canvas *canvas);
void footer_draw(const App *app, Canvas *canvas);

/* Draws "key meaning|key meaning", for as long as whole hints fit before column `end`. */
void hints_draw(Pen *pen, const char *hints, int end);

void draw_too_small(Canvas *canvas);

#endif
