/* The real program on a real pseudo-terminal, whose screen libvterm keeps. */
#ifndef MXOF_TESTS_SUPPORT_TTY_H
#define MXOF_TESTS_SUPPORT_TTY_H

#include <sys/types.h>
#include <vterm.h>

#include "support/program.h"

#define UP "\033OA"
#define DOWN "\033OB"
#define RIGHT "\033OC"
#define LEFT "\033OD"
#define HOME "\033OH"
#define END "\033OF"
#define BACK "\177" /* does what Esc does, without its wait */

typedef struct {
    pid_t pid;
    int master, slave;
    int width, height;
    VTerm *vterm;
    Text output; /* every byte so far */
    Text screen;
} Tty;

/* `environment` is such as "NO_COLOR=1". By default it is a UTF-8 xterm of 256 colours. */
Tty tty_start(int width, int height, const char *environment, const char *arguments);

/* The same, but not as its controlling terminal, so that no SIGHUP comes. */
Tty tty_start_detached(const char *arguments);

void tty_send(Tty *tty, const char *keys);
void tty_resize(Tty *tty, int width, int height);

/* Button 0 clicks, and 64 and 65 turn the wheel. */
void tty_mouse(Tty *tty, int button, int x, int y);

/* Clicks on the first place where the text shows. */
void tty_click_on(Tty *tty, const char *text);

/* Reads output for at most so long. Returns whether there was any. */
bool tty_pump(Tty *tty, int milliseconds);

/* Waits until the program has read all that was sent. */
void tty_drain(Tty *tty);

/* Waits until all output is read and, where /proc can tell, the main thread sleeps. */
void tty_await_frame(Tty *tty);

/* A frame arrives in pieces, so this first waits for the rest of it. */
const char *tty_screen(Tty *tty);

/* These wait until the screen has the text, or no longer has it. */
void tty_expect(Tty *tty, const char *text);
void tty_expect_gone(Tty *tty, const char *text);

/* Sends the keys, and then expects the text. */
void tty_do(Tty *tty, const char *keys, const char *text);

/* Waits for the program to end, and returns its wait status. */
int tty_wait(Tty *tty);
void tty_free(Tty *tty);

/* Presses q, saves nothing if it asks, expects a clean exit, and frees the Tty. */
void tty_quit(Tty *tty);

#endif
