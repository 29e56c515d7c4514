/* A line that the user types over the bottom of the screen, with its error shown in place. */
#ifndef MXOF_SCREEN_TUI_PROMPT_H
#define MXOF_SCREEN_TUI_PROMPT_H

#include "screen/draw/pen.h"
#include "screen/tui/input.h"

struct App;

typedef struct Prompt {
    /* NULL while closed. To stay open it returns false, with the error and perhaps its place. */
    bool (*submit)(struct App *app, struct Prompt *prompt, const char *text);
    const char *title, *advice;
    int choice;    /* the caller's own */
    bool in_place; /* the page draws it and takes its keys, and the advice is the footer's hints */
    Text line;
    size_t cursor;
    MxofError error;
    int error_at; /* a byte of the line, or -1 */
    bool warned;  /* Enter was pressed, and the line has not changed since */
} Prompt;

/* Opens with the first five members of `wish`. */
void prompt_open(Prompt *prompt, Prompt wish, const char *text);
void prompt_close(Prompt *prompt);
void prompt_press(Prompt *prompt, Input input, struct App *app);

/* Replaces bytes of the line, and puts the cursor after the new ones. */
void prompt_replace(Prompt *prompt, size_t from, size_t to, const char *text);

/* The line alone, with a mark under it unless `error_at` is -1. */
void prompt_draw_line(const Prompt *prompt, const Pen *on, int error_at);
void prompt_draw(const Prompt *prompt, Canvas *canvas);

#endif
