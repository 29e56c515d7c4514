/* A line that the user types over the bottom of the screen, with its error shown in place. */
#ifndef MXOF_SCREEN_TUI_PROMPT_H
#define MXOF_SCREEN_TUI_PROMPT_H

#include "screen/draw/pen.h"

struct App;

typedef struct Prompt {
    /* NULL while closed. To stay open it returns false, with the error and perhaps its place. */
    bool (*submit)(struct App *app, struct Prompt *prompt, const char *text);
    const char *title, *advice;
    int choice; /* the caller's own */
    Text line;
    size_t cursor;
    MxofError error;
    int error_at; /* a byte of the line, or -1 */
    bool warned;  /* Enter was pressed, and the line has not changed since */
} Prompt;

/* Opens with the first four members of `wish`. */
void prompt_open(Prompt *prompt, Prompt wish, const char *text);
void prompt_close(Prompt *prompt);
void prompt_press(Prompt *prompt, uint32_t key, struct App *app);
void prompt_draw(const Prompt *prompt, Canvas *canvas);

#endif
