/* Panel 5: each task's map and answer. */
#include "base/utf8.h"
#include "screen/tui/task/parts.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

enum { TILE_WIDTH = 38, TILE_HEIGHT = 8 };

typedef struct {
    Cursor tiles;
    uint64_t shown;
} State;

static void draw_tile(App *app, Pane *pane, int task, Pen *pen)
{
    const Instance example = instance_at_random(task_name(app->snapshot, task));
    Exhibit exhibit;
    int left = 0;
    if (exhibit_open(&exhibit, app, pane, task, &example)) {
        Pen map = pen_within(pen, (Rect){0, 0, pen->width / 2 - 2, pen->height});
        left = exhibit.defined ? draw_small_map(&exhibit, &map) + 1 : 0;
        exhibit_close(&exhibit);
    }
    Pen text = pen_within(pen, (Rect){left, 0, pen->width - left - 1, pen->height});
    draw_task_in(&text, app->snapshot, task,
                 min_int(text.width, utf8_width(task_name(app->snapshot, task))),
                 task == app->subject.task && app_is_active(app, pane));
    pen_newline(&text);
    draw_answer(app, task, &text, max_int(1, text.height - 3));
}

static void draw(App *app, Pane *pane, Pen *pen)
{
    State *state = pane->state;
    const int tasks = app->snapshot->task_count;
    const int across = clamp_int(pen->width / TILE_WIDTH, 1, tasks);
    const int down = clamp_int(pen->height / TILE_HEIGHT, 1, (tasks + across - 1) / across);
    const int shown = min_int(tasks, across * down);
    state->tiles.index = app->subject.task;
    cursor_fit(&state->tiles, tasks, shown);
    state->shown = 0;
    for (int i = 0; i < shown; i++) {
        const Rect rect = {1 + i % across * (pen->width / across),
                           i / across * (pen->height / down), pen->width / across - 1,
                           pen->height / down - (down > 1)};
        Pen tile = pen_within(pen, rect);
        draw_tile(app, pane, state->tiles.first + i, &tile);
        app_mark(app, pane, pen, rect, state->tiles.first + i);
        bits_set(&state->shown, state->tiles.first + i);
    }
    if (!app->snapshot->setup.split)
        pane_note(app, pane, "lit: inputs that it calls 1");
    if (shown < tasks)
        pane_footnote(app, pane, "◂ tasks %d to %d of %d ▸", state->tiles.first + 1,
                      state->tiles.first + shown, tasks);
}

static bool act(App *app, Pane *pane, Action action)
{
    (void)pane;
    app_cycle_task(app, sideways(action));
    if (action == ACTION_INSPECT)
        task_page_open(app);
    return action == ACTION_INSPECT || sideways(action);
}

static uint64_t books(const App *app, const Pane *pane)
{
    (void)app;
    return ((const State *)pane->state)->shown;
}

const View answers_panel = {
    .title = "Answers",
    .hints = "Enter the task",
    .about = "Each picture has a pixel for every input of the task, or for a slice of them, lit "
             "where its rules now say class 1. It starts as "
             "noise, and becomes a pattern as the task learns.\n\nBeside it is the task's answer: "
             "its hundreds of rules distilled into one "
             "formula, and then checked against the problem's definition. Enter shows the problem, "
             "the truth and the errors.",
    .state_size = sizeof(State),
    .draw = draw,
    .act = act,
    .pick = pick_task,
    .books = books,
};
