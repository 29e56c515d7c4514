/* The list of shipped scenarios that opens when none is named. */
#include <stdio.h>

#include "base/must.h"
#include "scenario/catalogue.h"
#include "tui/bars.h"
#include "tui/screen.h"
#include "tui/widgets.h"

enum { LIST_WIDTH = 30, TWO_COLUMN_WIDTH = 64 };

static void draw_details(Pen *pen, const Scenario *scenario)
{
    pen_wrap(pen, bold(ROLE_ACCENT), scenario->title);
    pen->y++;
    pen_wrap(pen, plain(ROLE_TEXT), scenario->description);
    pen->y++;
    pen_wrapf(pen, plain(ROLE_MUTED), "%s trials, transfer %s%s",
              numeral_grouped(scenario->trials).text, transfer_names[scenario->transfer],
              scenario->tour_count ? ", with a guided tour" : "");
    pen->y++;
    for (int task = 0; task < scenario->task_count; task++, pen_newline(pen)) {
        Text what = {0};
        task_describe(&what, &scenario->tasks[task]);
        pen_name(pen, bold(task_role(task)), scenario->tasks[task].name, 12);
        pen_cut(pen, plain(ROLE_MUTED), text_string(&what), pen_room(pen));
        text_free(&what);
    }
}

/* Returns the rectangle of the names. */
static Rect draw(Canvas *canvas, const Catalogue *catalogue, Cursor *cursor)
{
    if (canvas->width < LEAST_WIDTH || canvas->height < LEAST_HEIGHT) {
        draw_too_small(canvas);
        return (Rect){0};
    }
    const Rect list = {0, 1, canvas->width >= TWO_COLUMN_WIDTH ? LIST_WIDTH : canvas->width,
                       canvas->height - 2};
    const Rect details = {list.width, 1, canvas->width - list.width, list.height};
    Pen pen = pen_on(canvas, canvas_rect(canvas));
    pen_text(&pen, reversed_if(bold(ROLE_ACCENT), true), " mxof ");
    pen_text(&pen, bold(ROLE_TEXT), " Watch tasks learn, and trade what they find");
    pen_frame(&pen, list, plain(ROLE_ACCENT), false);
    if (details.width)
        pen_frame(&pen, details, plain(ROLE_BORDER), false);
    pen_move(&pen, 2, 1);
    pen_text(&pen, reversed_if(bold(ROLE_ACCENT), true), " Choose a scenario ");
    pen_move(&pen, 0, canvas->height - 1);
    hints_draw(&pen, "Enter watch|q quit|↑↓ choose", canvas->width);

    const Rect names = rect_inset(list, 1, 1);
    cursor_fit(cursor, catalogue->count, names.height);
    pen = pen_on(canvas, names);
    for (int i = cursor->first; i < catalogue->count; i++, pen_newline(&pen)) {
        const Scenario *scenario = catalogue->scenarios[i];
        draw_marker(&pen, i == cursor->index);
        pen_name(
            &pen,
            reversed_if(plain(scenario->tour_count ? ROLE_WARNING : ROLE_TEXT), i == cursor->index),
            scenario->path, pen_room(&pen) - 1);
    }
    pen = pen_on(canvas, rect_inset(details, 2, 1));
    if (details.width)
        draw_details(&pen, catalogue->scenarios[cursor->index]);
    return names;
}

static Action action_of(Input input, Rect names, Cursor *cursor, int count)
{
    switch (input.kind) {
    case INPUT_QUIT: return ACTION_QUIT;
    case INPUT_KEY: return action_of_key(input.key);
    case INPUT_WHEEL_UP: return ACTION_UP;
    case INPUT_WHEEL_DOWN: return ACTION_DOWN;
    case INPUT_NONE: break;
    case INPUT_CLICK: {
        const int item = cursor->first + input.y - names.y;
        if (rect_contains(names, input.x, input.y) && item < count && cursor_pick(cursor, item))
            return ACTION_INSPECT;
    }
    }
    return ACTIONS;
}

typedef struct {
    Terminal *terminal;
    const Theme *theme;
    Catalogue catalogue;
    const char *chosen;
} Chooser;

static void choose(void *context)
{
    Chooser *chooser = context;
    const Catalogue *catalogue = &chooser->catalogue;
    Terminal *terminal = chooser->terminal;
    Canvas canvas = {0};
    Cursor cursor = {0};
    Action action = ACTIONS;
    while (action != ACTION_QUIT && action != ACTION_INSPECT) {
        terminal_prepare(terminal, &canvas);
        const Rect names = draw(&canvas, catalogue, &cursor);
        terminal_show(terminal, &canvas, chooser->theme);
        const Input input = terminal_read(terminal);
        if (input.kind == INPUT_NONE)
            terminal_wait(terminal, -1);
        action = action_of(input, names, &cursor, catalogue->count);
        if (action == ACTION_REPAINT)
            terminal_repaint(terminal);
        cursor_act(&cursor,
                   action == ACTION_START     ? ACTION_FIRST
                   : action == ACTION_PRESENT ? ACTION_LAST
                                              : action,
                   catalogue->count, names.height);
    }
    if (action == ACTION_INSPECT)
        chooser->chosen = catalogue->scenarios[cursor.index]->path;
    canvas_free(&canvas);
}

bool screen_choose(Terminal *terminal, const Theme *theme, char name[MAX_NAME], MxofError *error)
{
    Chooser chooser = {terminal, theme, .chosen = ""};
    const bool ok = catalogue_load(&chooser.catalogue, error) && must_try(choose, &chooser, error);
    snprintf(name, MAX_NAME, "%s", chooser.chosen);
    catalogue_free(&chooser.catalogue);
    return ok;
}
