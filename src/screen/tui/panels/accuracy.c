/* Panel 1: each task's accuracy over time, against its twin's. */
#include <math.h>
#include <stdio.h>

#include "screen/draw/chart.h"
#include "screen/tui/panels/held_out.h"
#include "screen/tui/panels/race.h"
#include "screen/tui/story.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

enum { STATUS_WIDTH = 23, PERCENT_WIDTH = 7, EIGHTHS = 8, TALLEST_ROW = 12 };

typedef struct {
    Cursor cursor;
    int order[MAX_TASKS]; /* the task at each of its places */
} State;

/* From 0 at chance to 1 at perfect, at the end of the span of time that a column or dot covers. */
static double height_at(const Snapshot *snapshot, int task, bool twin, int column, int columns)
{
    const Series *series = &snapshot->series;
    const double span = (double)snapshot_horizon(snapshot) / columns;
    if (column * span >= snapshot->trial)
        return NAN;
    const int start = snapshot->setup.tasks[task].starts_at;
    const int end = start + snapshot->tasks[task].trials;
    const int trial = (int)fmin((column + 1) * span, snapshot->trial);
    if (trial <= start || trial > end)
        return NAN;
    return fmax(
        0, 2 * course_level(&series->tasks[task].courses[twin],
                            (Stretch){series->stride, start, end, snapshot->tasks[task].one_class},
                            trial) -
               1);
}

/* How many eighths of the pen's height a bar fills. It leaves a gap under the task above. */
static int bar_at(const Snapshot *snapshot, int task, bool twin, int x, const Pen *pen)
{
    const double level = height_at(snapshot, task, twin, x, pen->width);
    return isnan(level) ? 0 : 1 + (int)lround(level * (pen->height * EIGHTHS - 2));
}

/* Where the twin has got to as well is shaded, so what stays solid is the gain. */
static void draw_curve(const Snapshot *snapshot, int task, bool twin, bool with_twin, Pen *pen)
{
    const Role role = twin ? ROLE_TWIN : task_role(task);
    for (int x = 0; x < pen->width; x++) {
        const int own = bar_at(snapshot, task, twin, x, pen);
        const int alone = with_twin ? bar_at(snapshot, task, true, x, pen) : 0;
        for (int y = 0; y < pen->height; y++) {
            const int floor = (pen->height - 1 - y) * EIGHTHS;
            const int eighths = clamp_int(own - floor, 0, EIGHTHS);
            pen_move(pen, x, y);
            if (alone - floor > EIGHTHS / 2)
                pen_char(pen, plain(eighths > EIGHTHS / 2 ? role : ROLE_TWIN),
                         eighths > EIGHTHS / 2 ? U'▒' : U'░');
            else if (eighths)
                pen_char(pen, plain(role), U'▁' + (uint32_t)eighths - 1);
        }
    }
}

/* Beside a task's own time, the twin's is a time too. */
static Numeral twin_time(const TaskView *view)
{
    Numeral numeral = numeral_short(view->twin.solved_at);
    if (!view->twin.solved_at)
        snprintf(numeral.text, sizeof numeral.text, ">%.20s",
                 numeral_short(view->trials - view->trials % SCORE_WINDOW).text);
    return numeral;
}

static void draw_percent(const TaskView *view, Pen *pen)
{
    if (view->trials == 0)
        pen_printf(pen, plain(ROLE_MUTED), "%*s", PERCENT_WIDTH, "-");
    else
        pen_printf(pen, bold(story_is_solved(view) ? ROLE_GOOD : ROLE_TEXT), "%*.1f%%",
                   PERCENT_WIDTH - 1, 100 * view->own.accuracy);
}

static void draw_twin_status(const TaskView *view, const char *name, Pen *pen)
{
    if (view->own.solved_at)
        pen_printf(pen, plain(ROLE_MUTED), "%s %s", name, twin_time(view).text);
    else if (view->twin.solved_at)
        pen_printf(pen, plain(ROLE_MUTED), pen_room(pen) > 17 ? "%s: solved %s" : "%s ✓%s", name,
                   twin_time(view).text);
    else
        pen_printf(pen, plain(ROLE_MUTED), pen_room(pen) > 13 ? "%s at %.0f%%" : "%s %.0f%%", name,
                   floor(100 * view->twin.accuracy));
}

static void draw_status(const App *app, int task, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const TaskView *view = &snapshot->tasks[task];
    if (view->phase == TASK_WAITING) {
        pen_printf(pen, plain(ROLE_WARNING), "joins %s",
                   numeral_short(snapshot->scenario->tasks[task].starts_at).text);
    } else if (view->phase == TASK_RETIRED) {
        pen_text(pen, plain(ROLE_WARNING), "retired ");
    } else if (view->own.solved_at && !story_is_solved(view)) {
        pen_text(pen, plain(ROLE_WARNING), "was solved");
        return;
    } else if (view->own.solved_at && snapshot->twinned && pen->width < 18) {
        pen_printf(pen, plain(ROLE_GOOD), "✓%s", numeral_short(view->own.solved_at).text);
        pen_printf(pen, plain(ROLE_MUTED), " vs %s", twin_time(view).text);
    } else if (view->own.solved_at) {
        pen_printf(pen, plain(ROLE_GOOD), "solved %s ", numeral_short(view->own.solved_at).text);
    }
    if (view->trials > 0 && snapshot->twinned && pen_room(pen) >= 9)
        draw_twin_status(view, twin_name(snapshot), pen);
}

static void draw_particulars(const Snapshot *snapshot, int task, Pen *pen)
{
    const TaskView *view = &snapshot->tasks[task];
    if (view->trials == 0)
        return;
    pen_move(pen, 1, 2);
    pen_printf(pen, plain(ROLE_MUTED), "%s rules", numeral_grouped(view->rules).text);
    if (view->noise > 0)
        pen_printf(pen, plain(ROLE_WARNING), " noise %.2g", (double)view->noise);
}

/* The columns of the curves, which the axis shares. */
static Rect curve_area(const Snapshot *snapshot, int width, int rows)
{
    const int names = task_name_width(snapshot, width / 5);
    if (rows > 1) {
        const int left = 2 + max_int(STATUS_WIDTH - 1, names + PERCENT_WIDTH);
        return (Rect){left, 0, width - left - 1, rows};
    }
    const int right = PERCENT_WIDTH + (width >= 64 ? STATUS_WIDTH + 1 : width >= 40 ? 14 : 0);
    return (Rect){names + 2, 0, width - names - 2 - right, rows};
}

/* A row or two is too low for two curves, so there the twin gets its own. */
static int twin_columns(const Snapshot *snapshot, Rect area)
{
    return area.height < 3 && snapshot->twinned && area.width >= 12 ? area.width / 2 : 0;
}

static void draw_row(const App *app, int task, Rect area, bool selected, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const TaskView *view = &snapshot->tasks[task];
    draw_marker(pen, selected);
    draw_task_in(pen, snapshot, task, area.x - 2 - (pen->height > 1 ? PERCENT_WIDTH : 0), false);
    if (pen->height == 1)
        pen->x = area.x + area.width;
    draw_percent(view, pen);
    Pen text = pen->height > 1 ? pen_within(pen, (Rect){1, 1, area.x - 1, 1})
                               : pen_within(pen, (Rect){pen->x + 1, 0, pen_room(pen) - 1, 1});
    draw_status(app, task, &text);
    text = pen_within(pen, (Rect){0, 0, area.x, pen->height});
    if (pen->height > 2)
        draw_particulars(snapshot, task, &text);

    const int twin_width = twin_columns(snapshot, area);
    Pen curve = pen_within(
        pen, (Rect){area.x + area.width - twin_width + 1, 0, twin_width - 1, area.height});
    draw_curve(snapshot, task, true, false, &curve);
    curve = pen_within(pen, (Rect){area.x, 0, area.width - twin_width, area.height});
    draw_curve(snapshot, task, false, snapshot->twinned && !twin_width, &curve);
}

static void draw_axis(const Snapshot *snapshot, Rect area, Pen *pen)
{
    const int horizon = snapshot_horizon(snapshot);
    const double step = fmax(1, chart_round_step(horizon, area.width / 7));
    const int width = area.width - twin_columns(snapshot, area);
    for (int tick = 0; tick * step < horizon; tick++) {
        pen->x = area.x + (int)(tick * step * width / horizon);
        if (pen->x + 8 <= area.x + width)
            pen_text(pen, plain(ROLE_MUTED), numeral_short((int64_t)(tick * step)).text);
    }
    pen_right(pen, plain(ROLE_MUTED), numeral_short(horizon).text, area.x + width);
    if (width < area.width)
        pen_printf(pen, plain(ROLE_MUTED), " %s", twin_name(snapshot));
}

static bool shows_race(const App *app, Rect area)
{
    return !app->zoomed && race_fits(app->snapshot, area);
}

static int rows_per_bar(const App *app, Rect area, int *visible)
{
    const int tasks = app->snapshot->task_count;
    const int height = max_int(1, area.height - (area.height != tasks));
    const int rows =
        area.width < 36 ? 1 : clamp_int(height / tasks, 1, app->zoomed ? height : TALLEST_ROW);
    *visible = min_int(tasks, height / rows);
    return rows;
}

static void update(App *app, Pane *pane)
{
    State *state = pane->state;
    const int tasks = app->snapshot->task_count;
    const bool race = shows_race(app, pane->inner);
    int visible = race_order(app->snapshot, race ? pane->inner : (Rect){0}, state->order);
    if (app->snapshot->setup.split)
        visible = held_out_lines(app->snapshot, pane->inner);
    else if (!race)
        rows_per_bar(app, pane->inner, &visible);
    for (state->cursor.index = 0; state->order[state->cursor.index] != app->subject.task;)
        state->cursor.index++;
    cursor_fit(&state->cursor, tasks, visible);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const State *state = pane->state;
    const Cursor *cursor = &state->cursor;
    const int tasks = snapshot->task_count;
    if (snapshot->setup.split) {
        held_out_draw(app, pane, cursor, pen);
        return;
    }
    if (shows_race(app, pane->inner)) {
        race_draw(app, pane, cursor, state->order, pen);
        return;
    }
    int visible;
    const int rows = rows_per_bar(app, pane->inner, &visible);
    const Rect area = curve_area(snapshot, pen->width, rows);
    for (int i = 0; i < visible; i++) {
        const Rect rect = {0, i * rows, pen->width, rows};
        Pen row = pen_within(pen, rect);
        draw_row(app, cursor->first + i, area, cursor->first + i == cursor->index, &row);
        pen_mark(pen, rect, cursor->first + i);
    }
    pen->y = visible * rows;
    draw_axis(snapshot, area, pen);
    draw_scrollbar(pen, pane, cursor->first, visible, tasks);
    if (!snapshot->twinned || rows < 3 ||
        !pane_note(pen, pane, "guess to 100%%; ▒ %s too", twin_name(snapshot)))
        pane_note(pen, pane, "guess to 100%%");
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    if (action == ACTION_INSPECT) {
        task_page_open(app);
        return true;
    }
    if (!cursor_act(&state->cursor, action, app->snapshot->task_count, pane->frame.height - 3))
        return false;
    app->subject.task = state->order[state->cursor.index];
    return true;
}

const View accuracy_panel = {
    .title = "Accuracy",
    .hints = "Enter the task",
    .about =
        "Each task answers every instance before it learns from it, and each wrong answer is a "
        "mistake. "
        "Its twin is the same task, with the same seed and data, learning alone. So '140 mistakes; "
        "alone, 1,900' means that help saved 1,760 in this run.\n\n"
        "The curves, and the figure beside a name, give both classes equal weight, so any guess "
        "scores 50%. ✓ is solved: 99% over 1,000 trials. The twin's curve is grey, and ░ is the "
        "spread of other seeds, which run in the background. ▲ marks where the main help came, and "
        "◆ "
        "a change of problem or noise, after which a task must be solved afresh.\n\n"
        "Up and down choose the task that is drawn. Among many, those on which help had most "
        "effect come first, and a task has gained or lost if it is 10% from its twin. With --twin "
        "xcs or --twin xcscfc, the twin is that baseline instead.\n\n"
        "On data, all figures are of held-out rows, answered by the vote of the bred rules alone. "
        "The "
        "dashed line is what the read-out scores with no bred rule, by its neurons and short list. "
        "A saved model predicts with both.",
    .state_size = sizeof(State),
    .draw = draw,
    .update = update,
    .act = act,
    .pick = pick_task,
};
