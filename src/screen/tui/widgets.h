/* Small pieces that several views share. */
#ifndef MXOF_SCREEN_TUI_WIDGETS_H
#define MXOF_SCREEN_TUI_WIDGETS_H

#include "base/number.h"
#include "screen/tui/app.h"

/* A selection in a list, and the first item that shows. */
typedef struct {
    int index, first;
} Cursor;

/* Takes the actions that move up and down. */
bool cursor_act(Cursor *cursor, Action action, int count, int page);

/* Keeps the selection in the list and in view. */
void cursor_fit(Cursor *cursor, int count, int visible);

/* For a View's `pick`. */
bool cursor_pick(Cursor *cursor, int item);

bool pick_task(App *app, Pane *pane, int task);

/* -1 for ACTION_LEFT, 1 for ACTION_RIGHT, else 0. */
static inline int sideways(Action action)
{
    return (action == ACTION_RIGHT) - (action == ACTION_LEFT);
}

/* The same for Shift-Tab and Tab. */
static inline int tabbed(Action action)
{
    return (action == ACTION_NEXT_PANEL) - (action == ACTION_PREVIOUS_PANEL);
}

/* Text on the right of the pane's top or bottom border, on the pen's canvas, if it fits. Returns
 * whether it did. */
bool pane_note(const Pen *on, const Pane *pane, const char *format, ...) PRINTF_LIKE(3, 4);
bool pane_footnote(const Pen *on, const Pane *pane, const char *format, ...) PRINTF_LIKE(3, 4);

/* For a panel that shows something other than its title says. The new one must be no longer. */
void pane_retitle(const Pen *on, const Pane *pane, const char *title);

/* Writes all of it or nothing, so that no figure is cut short. Returns whether it did. */
bool draw_if_room(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* A thumb on the right border. */
void draw_scrollbar(const Pen *on, const Pane *pane, int first, int visible, int count);

void draw_marker(Pen *pen, bool selected);

/* A task's name in its colour: whole, or in exactly `width` columns. */
void draw_task(Pen *pen, const Snapshot *snapshot, int task);
void draw_task_in(Pen *pen, const Snapshot *snapshot, int task, int width, bool selected);

/* At the right end of `width` columns, with at least one space before it. */
void draw_task_right(Pen *pen, const Snapshot *snapshot, int task, int width);

/* The width of the longest name, up to a limit. */
int task_name_width(const Snapshot *snapshot, int limit);

/* Whether every name can be told from the others in so many columns. */
bool task_names_fit(const Snapshot *snapshot, int width);

/* What stands for a task where no name fits. A number could be taken for the name of a class.
 * The letters start again after 64 tasks. */
static inline char task_letter(int task)
{
    static const char letters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz@#$%&*+=<>?~";
    return letters[task % (COUNT_OF(letters) - 1)];
}

/* The stages of a page as a row of clickable names, and then a blank line. */
void draw_stages(Pen *pen, const char *const *names, int count, int current);

/* What Enter can do on a page, as a row to choose from with the arrows or a click. NULL ends the
 * labels. */
void draw_buttons(Pen *pen, const char *const *labels, int selected);

/* For a value from 0 to 1: its colour as a background if the canvas can show that, and its shade.
 */
Style heat_style(const Canvas *canvas, float value);
uint32_t heat_shade(float value);

/* A remark in the middle of an empty view. */
void draw_placeholder(Pen *pen, const char *text);

/* A CF-fitness in five columns, such as .0812. */
Numeral numeral_fitness(float fitness);

/* A rule's condition as a formula. */
void draw_condition(const App *app, Pen *pen, const RuleBook *book, const Rule *rule, int width,
                    bool selected);

/* A fate in a word or two, in its colour. */
void draw_fate(Pen *pen, const Transfer *transfer);

#endif
