/* What the user did, in terms that do not depend on ncurses. */
#ifndef MXOF_SCREEN_TUI_INPUT_H
#define MXOF_SCREEN_TUI_INPUT_H

#include "base/base.h"

/* Keys are Unicode characters, or these. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_CTRL_L = 0x0C,
    PRESS_CTRL_U = 0x15,
    PRESS_ESCAPE = 0x1B,
    PRESS_BACKSPACE = 0x7F,
    PRESS_SPECIAL = 0x110000,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_BACK_TAB,
    PRESS_F1,
};

typedef enum {
    INPUT_NONE,
    INPUT_KEY,
    INPUT_CLICK,
    INPUT_WHEEL_UP,
    INPUT_WHEEL_DOWN,
    INPUT_QUIT
} InputKind;

typedef struct {
    InputKind kind;
    uint32_t key;
    int x, y;
    bool pasted;  /* the terminal says so, and it is text and no command */
    bool hurried; /* it came in one burst with the key before */
} Input;

#endif
