/* Panel 5: each task's map and answer. */
#include "base/utf8.h"
#include "screen/tui/task/parts.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

enum { TILE_WIDTH = 38, TILE_HEIGHT = 8 };

typedef struct {
    int across, down, shown;
} Tiling;

static Tiling tiling_of(int tasks, Rect area)
{
    const int across = clamp_int(area.width / TILE_WIDTH, 1, tasks);
    const int down = clamp_int(area.height / TILE_HEIGHT, 1, (tasks + across - 1) / across);
    return (Tiling){across, down, min_int(tasks, across * down)};
}

static void update(App *app, Pane *pane)
{
    Cursor *tiles = pane->state;
    const int shown = tiling_of(app->snapshot->task_count, pane->inner).shown;
    tiles->index = app->subject.task;
    cursor_fit(tiles, app->snapshot->task_count, shown);
    for (int i = 0; i < shown; i++)
        app_want_answer(app, tiles->first + i);
}

static void draw_tile(const App *app, const Pane *pane, int task, Pen *pen)
{
    const Instance example = instance_confined(instance_at_random(task_name(app->snapshot, task)),
                                               app->snapshot->setup.formula_names);
    Exhibit exhibit;
    int left = 0;
    if (exhibit_open(&exhibit, app, task, &example)) {
        Pen map = pen_within(pen, (Rect){0, 0, pen->width / 2 - 2, pen->height});
        left = exhibit.defined ? draw_small_map(&exhibit, &map) + 1 : 0;
        exhibit_close(&exhibit);
    }
    Pen text = pen_within(pen, (Rect){left, 0, pen->width - left - 1, pen->height});
    draw_task_in(&text, app->snapshot, task,
                 min_int(text.width, utf8_width(task_name(app->snapshot, task))),
                 task == app->subject.task && pane->active);
    pen_newline(&text);
    draw_answer(app, task, &text, max_int(1, text.height - 3));
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const Cursor *tiles = pane->state;
    const int tasks = app->snapshot->task_count;
    const Tiling tiling = tiling_of(tasks, pane->inner);
    const int across = tiling.across;
    const int down = tiling.down;
    const int shown = tiling.shown;
    for (int i = 0; i < shown; i++) {
        const Rect rect = {1 + i % across * (pen->width / across),
                           i / across * (pen->height / down), pen->width / across - 1,
                           pen->height / down - (down > 1)};
        Pen tile = pen_within(pen, rect);
        draw_tile(app, pane, tiles->first + i, &tile);
        pen_mark(pen, rect, tiles->first + i);
    }
    if (!app->snapshot->setup.split)
        pane_note(pen, pane, "lit: inputs that it calls 1");
    if (shown < tasks)
        pane_footnote(pen, pane, "◂ tasks %d to %d of %d ▸", tiles->first + 1, tiles->first + shown,
                      tasks);
}

static bool act(App *app, Pane *pane, Action action)
{
    (void)pane;
    app_cycle_task(app, sideways(action));
    if (action == ACTION_INSPECT)
        task_page_open(app);
    return action == ACTION_INSPECT || sideways(action);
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
    .state_size = sizeof(Cursor),
    .draw = draw,
    .act = act,
    .pick = pick_task,
    .update = update,
};
