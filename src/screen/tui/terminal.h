/* The real terminal. This is the only part of the program that knows ncurses. */
#ifndef MXOF_SCREEN_TUI_TERMINAL_H
#define MXOF_SCREEN_TUI_TERMINAL_H

#include "screen/draw/canvas.h"
#include "screen/tui/input.h"

typedef struct Terminal Terminal;

/* NULL, with the cause, if there is no terminal that can show the screen. */
Terminal *terminal_open(bool ascii, bool mouse, MxofError *error);

/* Returns the signal that asked the program to end, or 0. */
int terminal_close(Terminal *terminal);

/* A byte written here ends terminal_wait. */
int terminal_wake_fd(const Terminal *terminal);

/* Makes the canvas blank, with the terminal's size and abilities. */
void terminal_prepare(const Terminal *terminal, Canvas *canvas);
void terminal_show(Terminal *terminal, const Canvas *canvas, const Theme *theme);

/* Makes the next terminal_show write every cell. */
void terminal_repaint(Terminal *terminal);

/* Sleeps until input, a wake-up or a signal, or for at most so long if that is not negative. */
void terminal_wait(Terminal *terminal, int milliseconds);

/* The next input, or INPUT_NONE. It never blocks. */
Input terminal_read(Terminal *terminal);

#endif
