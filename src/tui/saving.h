/* Saving a model, and the questions that come before a key may lose work. */
#ifndef MXOF_TUI_SAVING_H
#define MXOF_TUI_SAVING_H

#include "tui/app.h"

/* Asks for the file's name. If `leaving`, the present is saved, and the program then ends. */
void saving_ask_for_name(App *app, bool leaving);

/* While the app has a question. */
void question_press(App *app, uint32_t key);
void question_draw(App *app);

#endif
