/* Saving a model, and the questions that come before a key may lose work. */
#ifndef MXOF_SCREEN_TUI_SAVING_H
#define MXOF_SCREEN_TUI_SAVING_H

#include "screen/tui/app.h"

/* Asks for the file's name. The first three save a model, which on leaving is of the present. */
typedef enum { SAVE_MOMENT, SAVE_PRESENT, SAVE_AND_LEAVE, SAVE_SHEET, SAVE_SHEET_AND_LEAVE } Saving;

void saving_ask_for_name(App *app, Saving saving);

/* While the app has a question. */
void question_press(App *app, Input input);
void question_draw(const App *app, Canvas *canvas);

/* Writes a file that the user has named. It asks before it replaces one, and spares the inputs. */
bool saving_export(App *app, Prompt *prompt, const char *path, const Text *content);

#endif
