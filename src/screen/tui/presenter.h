/* The tour on screen: what a step opens, its caption, and the keys of a presenter. */
#ifndef MXOF_SCREEN_TUI_PRESENTER_H
#define MXOF_SCREEN_TUI_PRESENTER_H

#include "screen/tui/app.h"

/* Sets the views up for the snapshot's step, if that is new. */
void presenter_follow(App *app);

/* The lines that the caption takes, or 0 if none shows. */
int presenter_lines(const App *app);
void presenter_draw(const App *app, Canvas *canvas);

/* Whether it took the key. */
bool presenter_press(App *app, uint32_t key);

#endif
