/* The list of shipped scenarios that opens when none is named. */
#include <stdio.h>
#include <string.h>

#include "base/must.h"
#include "report/explain/input_map.h"
#include "scenario/catalogue.h"
#include "screen/draw/pixels.h"
#include "screen/tui/bars.h"
#include "screen/tui/screen.h"
#include "screen/tui/widgets.h"

enum { LIST_WIDTH = 30, TWO_COLUMN_WIDTH = 64 };

/* The truth map of its last task. */
static void draw_preview(Pen *pen, const Scenario *scenario)
{
    enum { PREVIEW_WIDTH = 16, PREVIEW_HEIGHT = 8 };
    const Setup setup = scenario_setup(scenario);
    const TaskMoment moment = {&setup, 0, scenario->task_count - 1, 0};
    const ProblemSpec *spec = &setup.tasks[moment.task].problem;
    if (scenario->split || pen->height - pen->y < PREVIEW_HEIGHT + 2)
        return;
    Problem problem;

    InputMap map;
    MxofError error;
    must(task_problem(&problem, moment, &error));
    const Instance example = instance_confined(instance_at_random(spec->name), spec->names);
    input_map_init(&map, spec, &problem, 4, 3 + pixels_across(pen->canvas));
    input_map_paint(&map, &problem, NULL, NO_TASK, &example);
    Pen picture = pen_within(pen, (Rect){0, pen->y, PREVIEW_WIDTH, PREVIEW_HEIGHT});
    pixels_draw(&picture, (Pixels){map.truth, 1 << map.across, 1 << map.down, map.absent},
                plain(task_role(moment.task)), U'·');
    Pen words = pen_within(
        pen, (Rect){PREVIEW_WIDTH + 2, pen->y, pen->width - PREVIEW_WIDTH - 2, PREVIEW_HEIGHT});
    pen_wrapf(&words, plain(ROLE_MUTED),
              "What %s must learn: a pixel for each input, lit where the answer is 1.", spec->name);
    pen->y += PREVIEW_HEIGHT + 1;

    problem_free(&problem);
}

static void draw_details(Pen *pen, const Scenario *scenario)
{
    pen_wrap(pen, bold(ROLE_ACCENT), scenario->title);
    pen->y++;
    pen_wrap(pen, plain(ROLE_TEXT), scenario->description);
    pen->y++;
    draw_preview(pen, scenario);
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

/* A scenario's line in the list, which has a heading before each topic. */
static int line_of(const Catalogue *catalogue, int index)
{
    int line = index + 1;
    for (int i = 1; i <= index; i++)
        line += strcmp(catalogue_topic(catalogue->scenarios[i]),
                       catalogue_topic(catalogue->scenarios[i - 1])) != 0;
    return line;
}

/* The cursor's `first` is a line. */
static void draw_names(Pen *pen, const Catalogue *catalogue, Cursor *cursor)
{
    const int line = line_of(catalogue, cursor->index);
    cursor->first = max_int(0, clamp_int(cursor->first, line - pen->height + 1, line - 1));
    for (int i = 0; i < catalogue->count; i++) {
        const Scenario *scenario = catalogue->scenarios[i];
        pen_move(pen, 0, line_of(catalogue, i) - cursor->first - 1);
        if (i == 0 || line_of(catalogue, i) > line_of(catalogue, i - 1) + 1)
            pen_text(pen, bold(ROLE_WARNING), catalogue_topic(scenario));
        pen_newline(pen);
        draw_marker(pen, i == cursor->index);
        pen_name(pen, reversed_if(plain(ROLE_TEXT), i == cursor->index), scenario->path,
                 pen_room(pen) - 1);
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
    pen = pen_on(canvas, names);
    draw_names(&pen, catalogue, cursor);
    pen = pen_on(canvas, rect_inset(details, 2, 1));
    if (details.width)
        draw_details(&pen, catalogue->scenarios[cursor->index]);
    return names;
}

static Action action_of(Input input, Rect names, Cursor *cursor, const Catalogue *catalogue)
{
    switch (input.kind) {
    case INPUT_QUIT: return ACTION_QUIT;
    case INPUT_KEY: return input.pasted ? ACTIONS : action_of_key(input.key);
    case INPUT_WHEEL_UP: return ACTION_UP;
    case INPUT_WHEEL_DOWN: return ACTION_DOWN;
    case INPUT_NONE: break;
    case INPUT_CLICK:
        for (int i = 0; rect_contains(names, input.x, input.y) && i < catalogue->count; i++)
            if (line_of(catalogue, i) == cursor->first + input.y - names.y &&
                cursor_pick(cursor, i))
                return ACTION_INSPECT;
    }
    return ACTIONS;
}

typedef struct {
    Terminal *terminal;
    const Theme *theme;
    Catalogue catalogue;
    const char *last, *chosen;
    bool at_once;
} Chooser;

static void choose(void *context)
{
    Chooser *chooser = context;
    const Catalogue *catalogue = &chooser->catalogue;
    Terminal *terminal = chooser->terminal;
    Canvas canvas = {0};
    Cursor cursor = {0};
    for (int i = 0; i + 1 < catalogue->count; i++)
        cursor.index =
            strcmp(catalogue->scenarios[i]->path, chooser->last) == 0 ? i + 1 : cursor.index;
    Action action =
        chooser->at_once && cursor.index && catalogue->scenarios[cursor.index]->tour_count
            ? ACTION_INSPECT
            : ACTIONS;
    while (action != ACTION_QUIT && action != ACTION_INSPECT) {
        terminal_prepare(terminal, &canvas);
        const Rect names = draw(&canvas, catalogue, &cursor);
        terminal_show(terminal, &canvas, chooser->theme);
        const Input input = terminal_read(terminal);
        if (input.kind == INPUT_NONE)
            terminal_wait(terminal, -1);
        action = action_of(input, names, &cursor, catalogue);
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

bool screen_choose(Terminal *terminal, const Theme *theme, char name[MAX_NAME], bool at_once,
                   MxofError *error)
{
    Chooser chooser = {terminal, theme, .last = name, .chosen = "", .at_once = at_once};
    const bool ok = catalogue_load(&chooser.catalogue, error) && must_try(choose, &chooser, error);
    snprintf(name, MAX_NAME, "%s", chooser.chosen);
    catalogue_free(&chooser.catalogue);
    return ok;
}
