/*
 * Signals while the screen is open. Handlers only set flags and write to the wake-up pipe, except
 * that a crash first restores the terminal. Signals belong to the process, so this state does too.
 */
#ifndef MXOF_SCREEN_TUI_SIGNALS_H
#define MXOF_SCREEN_TUI_SIGNALS_H

#include <termios.h>

#include "base/base.h"

/* `farewell` is what a crash writes to the terminal, whose modes it resets to `modes`. */
void signals_catch(int wake_fd, const char *farewell, const struct termios *modes);

/* Restores the handlers. Returns the signal that asked the program to end, or 0. */
int signals_release(void);

bool signals_want_quit(void);

/* Each of these is true once per signal. */
bool signals_take_suspend(void);
bool signals_take_resize(void);
bool signals_take_continue(void);

/* Stops the process as Ctrl-Z would, and returns once it is continued. */
void signals_suspend(void (*restore_terminal)(void));

#endif
