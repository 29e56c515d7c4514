/* What keys do. This one table drives the keyboard, the help and the manual. */
#ifndef MXOF_SCREEN_TUI_ACTIONS_H
#define MXOF_SCREEN_TUI_ACTIONS_H

#include "screen/tui/input.h"

/* The pages that a key opens and closes. The row for NAME needs a View called NAME_page. */
#define PAGE_LIST(PAGE)                                                                            \
    PAGE(ACTION_CHARTS, charts, "c", "charts")                                                     \
    PAGE(ACTION_RULES, rules, "b", "browse the rules")                                             \
    PAGE(ACTION_NETWORK, network, "n", "the task network")                                         \
    PAGE(ACTION_CONFUSION, confusion, "x", "the confusion matrix, with data")                      \
    PAGE(ACTION_ASELM, aselm, "a", "design a network with MTL-ASELM")                              \
    PAGE(ACTION_SHEET, sheet, "w", "what if: the sheet of tasks, to change and save")

#define PAGE_ENUMERATOR(action, name, key, help) action,

typedef enum {
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_RESTART,
    ACTION_RESEED,
    ACTION_UNDO,
    ACTION_NEXT_PANEL,
    ACTION_PREVIOUS_PANEL,
    ACTION_PANEL,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_PAGE_UP,
    ACTION_PAGE_DOWN,
    ACTION_FIRST,
    ACTION_LAST,
    ACTION_INSPECT,
    ACTION_BACK,
    ACTION_ZOOM,
    ACTION_VARY,
    ACTION_SEARCH,
    ACTION_EARLIER,
    ACTION_LATER,
    ACTION_PREVIOUS_EVENT,
    ACTION_NEXT_EVENT,
    ACTION_START,
    ACTION_PRESENT,
    ACTION_AUTO_PAUSE,
    ACTION_TRIAL,
    PAGE_LIST(PAGE_ENUMERATOR) ACTION_SAVE,
    ACTION_EXPORT,
    ACTION_THEME,
    ACTION_HELP,
    ACTION_REPAINT,
    ACTION_MENU,
    ACTION_QUIT,
    ACTIONS
} Action;

typedef struct {
    uint32_t keys[4];
    const char *label; /* NULL where the row before speaks for both */
    const char *help;
    const char *heading; /* that starts a group with this row */
} Binding;

extern const Binding bindings[ACTIONS];

/* ACTIONS if the key does nothing. */
Action action_of_key(uint32_t key);

#endif
