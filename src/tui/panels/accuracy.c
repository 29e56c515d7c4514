/* Panel 1: each task's accuracy over time, with its twin's as a dotted line. */
#include <math.h>
#include <stdio.h>

#include "draw/chart.h"
#include "draw/plot.h"
#include "tui/views.h"
#include "tui/widgets.h"

enum { STATUS_WIDTH = 21, PERCENT_WIDTH = 7, EIGHTHS = 8, TALLEST_ROW = 12 };

enum { MAJORITY_WIDTH = 14, SHORT_MAJORITY_WIDTH = 9 };

#define SKEWED_BASELINE 0.68

/* From 0 at chance to 1 at perfect, at the end of the span of time that a column or dot covers. */
static double height_at(const Snapshot *snapshot, int task, bool twin, int column, int columns)
{
    const Series *series = &snapshot->series;
    const double span = (double)snapshot_horizon(snapshot) / columns;
    if (column * span >= snapshot->trial)
        return NAN;
    const int point = min_int((int)(fmin((column + 1) * span, snapshot->trial) / series->stride),
                              series->count - 1);
    const double accuracy = series->tasks[task].values[twin][METRIC_ACCURACY][point];
    return isnan(accuracy) ? accuracy : fmax(0, 2 * accuracy - 1);
}

static Plot plot_twin(const Snapshot *snapshot, int task, int width, int height)
{
    Plot plot = plot_new(width, height);
    for (int x = 0; snapshot->twinned && x < width * DOTS_ACROSS; x++) {
        const double level = height_at(snapshot, task, true, x, width * DOTS_ACROSS);
        if (!isnan(level))
            plot_dot(&plot, x, (int)lround((1 - level) * (height * DOTS_DOWN - 1)),
                     (Stroke){.mark = ':'});
    }
    return plot;
}

/* Bars, which leave a gap under the task above. The twin's dots go where they hide no edge. */
static void draw_curve(const Snapshot *snapshot, int task, bool twin, Pen *pen)
{
    const Role role = twin ? ROLE_TWIN : task_role(task);
    Plot dots = plot_twin(snapshot, task, pen->height > 1 ? pen->width : 0, pen->height);
    for (int x = 0; x < pen->width; x++) {
        const double level = height_at(snapshot, task, twin, x, pen->width);
        const int filled = isnan(level) ? 0 : 1 + (int)lround(level * (pen->height * EIGHTHS - 2));
        for (int y = 0; y < pen->height; y++) {
            const int eighths = clamp_int(filled - (pen->height - 1 - y) * EIGHTHS, 0, EIGHTHS);
            const uint32_t dot = dots.width ? plot_glyph(&dots, pen->canvas, x, y) : 0;
            const bool inside = eighths == EIGHTHS && pen->canvas->glyphs != GLYPHS_ASCII;
            pen_move(pen, x, y);
            if (dot && (eighths == 0 || eighths == EIGHTHS))
                pen_char(pen, inside ? reversed_if(plain(role), true) : plain(ROLE_TWIN), dot);
            else if (eighths)
                pen_char(pen, plain(role), U'▁' + (uint32_t)eighths - 1);
        }
    }
    plot_free(&dots);
}

static void draw_percent(const TaskView *view, Pen *pen)
{
    if (view->trials == 0)
        pen_printf(pen, plain(ROLE_MUTED), "%*s", PERCENT_WIDTH, "-");
    else
        pen_printf(pen, view->own.solved_at ? bold(ROLE_GOOD) : bold(ROLE_TEXT), "%*.1f%%",
                   PERCENT_WIDTH - 1, 100 * view->own.accuracy);
}

static void draw_twin_status(const TaskView *view, const char *name, Pen *pen)
{
    const Numeral trials = numeral_short(view->twin.solved_at);
    if (!view->twin.solved_at)
        pen_printf(pen, plain(ROLE_MUTED), pen_room(pen) > 13 ? "%s at %.0f%%" : "%s %.0f%%", name,
                   floor(100 * view->twin.accuracy));
    else
        pen_printf(pen, plain(ROLE_MUTED),
                   view->own.solved_at  ? "%s %s"
                   : pen_room(pen) > 17 ? "%s: solved %s"
                                        : "%s ✓%s",
                   name, trials.text);
}

static void draw_status(const Snapshot *snapshot, int task, Pen *pen)
{
    const TaskView *view = &snapshot->tasks[task];
    const double held_out =
        view->trials ? assessment_task_accuracy(&snapshot->held_out, task) : (double)NAN;
    if (!isnan(held_out))
        pen_printf(pen, plain(ROLE_ACCENT), "test %3.0f%% ", 100 * held_out);
    if (!isnan(held_out) && pen_room(pen) < 9)
        return;
    if (view->phase == TASK_WAITING) {
        pen_printf(pen, plain(ROLE_WARNING), "joins %s",
                   numeral_short(snapshot->scenario->tasks[task].starts_at).text);
    } else if (view->phase == TASK_RETIRED) {
        pen_text(pen, plain(ROLE_WARNING), "retired ");
    } else if (view->own.solved_at && view->twin.solved_at && pen->width < 18) {
        pen_printf(pen, plain(ROLE_GOOD), "✓%s", numeral_short(view->own.solved_at).text);
        pen_printf(pen, plain(ROLE_MUTED), " vs %s", numeral_short(view->twin.solved_at).text);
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

/* What always guessing the commoner class would score, where that is high enough to mislead. */
static void draw_majority(const TaskView *view, int room, Pen *pen)
{
    if (view->baseline < SKEWED_BASELINE || view->trials < 200 || room < SHORT_MAJORITY_WIDTH)
        return;
    char label[32];
    snprintf(label, sizeof label, room >= MAJORITY_WIDTH ? " majority %.0f%%" : " maj %.0f%%",
             100 * view->baseline);
    pen_right(pen, plain(ROLE_MUTED), label, pen->width);
}

/* The columns of the curves, which the axis shares. */
static Rect curve_area(const Snapshot *snapshot, int width, int rows)
{
    const int names = task_name_width(snapshot, width / 5);
    if (rows > 1) {
        const int left = 2 + max_int(STATUS_WIDTH - 1, names + PERCENT_WIDTH);
        return (Rect){left, 0, width - left - 1, rows};
    }
    const int right = PERCENT_WIDTH + (width >= 64 ? STATUS_WIDTH + 1 : width >= 40 ? 12 : 0);
    return (Rect){names + 2, 0, width - names - 2 - right, rows};
}

static void draw_row(App *app, int task, Rect area, bool selected, Pen *pen)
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
    draw_status(snapshot, task, &text);
    text = pen_within(pen, (Rect){0, 0, area.x, pen->height});
    if (pen->height > 2)
        draw_particulars(snapshot, task, &text);

    /* One row is too low for two curves, so there the twin gets its own, if there is room. */
    const int twin_width =
        pen->height == 1 && snapshot->twinned && area.width >= 48 ? area.width / 3 : 0;
    Pen curve = pen_within(pen, (Rect){area.x + area.width - twin_width + 1, 0, twin_width - 1, 1});
    draw_curve(snapshot, task, true, &curve);
    curve = pen_within(pen, (Rect){area.x, 0, area.width - twin_width, area.height});
    draw_curve(snapshot, task, false, &curve);
    const int drawn = (int)ceil((double)curve.width * snapshot->trial / snapshot_horizon(snapshot));
    curve.y = curve.height - 1;
    draw_majority(view, curve.height > 1 ? curve.width : curve.width - drawn, &curve);
}

static void draw_axis(const Snapshot *snapshot, Rect area, Pen *pen)
{
    const int horizon = snapshot_horizon(snapshot);
    const double step = fmax(1, chart_round_step(horizon, area.width / 7));
    const int width = area.height == 1 && snapshot->twinned && area.width >= 48
                          ? area.width - area.width / 3
                          : area.width;
    for (int tick = 0; tick * step < horizon; tick++) {
        pen->x = area.x + (int)(tick * step * width / horizon);
        if (pen->x + 8 <= area.x + width)
            pen_text(pen, plain(ROLE_MUTED), numeral_short((int64_t)(tick * step)).text);
    }
    pen_right(pen, plain(ROLE_MUTED), numeral_short(horizon).text, area.x + width);
    if (width < area.width)
        pen_printf(pen, plain(ROLE_MUTED), " %s", twin_name(snapshot));
}

static void note_data(App *app, const Pane *pane)
{
    const Snapshot *snapshot = app->snapshot;
    const bool multiclass = snapshot->scenario->split->multiclass;
    const double training = multiclass ? assessment_accuracy(&snapshot->training)
                                       : 1 - assessment_hamming_loss(&snapshot->training);
    const double held_out = multiclass ? assessment_accuracy(&snapshot->held_out)
                                       : 1 - assessment_hamming_loss(&snapshot->held_out);
    if (isnan(held_out))
        pane_note(app, pane, "train %.1f%%", 100 * training);
    else if (!pane_note(app, pane, "%s right: train %.1f%%, held out %.1f%%; x for more",
                        multiclass ? "classes" : "labels", 100 * training, 100 * held_out))
        pane_note(app, pane, "train %.0f%%, held out %.0f%%", 100 * training, 100 * held_out);
}

static void draw(App *app, Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    Cursor *cursor = pane->state;
    const int tasks = snapshot->task_count;
    const int height = max_int(1, pen->height - (pen->height != tasks));
    const int rows =
        pen->width < 36 ? 1 : clamp_int(height / tasks, 1, app->zoomed ? height : TALLEST_ROW);
    const int visible = min_int(tasks, height / rows);
    const Rect area = curve_area(snapshot, pen->width, rows);
    cursor->index = app->subject.task;
    cursor_fit(cursor, tasks, visible);
    for (int i = 0; i < visible; i++) {
        const Rect rect = {0, i * rows, pen->width, rows};
        Pen row = pen_within(pen, rect);
        draw_row(app, cursor->first + i, area, cursor->first + i == cursor->index, &row);
        app_mark(app, pane, pen, rect, cursor->first + i);
    }
    pen->y = visible * rows;
    draw_axis(snapshot, area, pen);
    /* A curve of one row soon leaves no room for this. */
    if (rows == 1)
        draw_majority(&snapshot->tasks[cursor->index], pen->width - area.x - area.width, pen);
    draw_scrollbar(app, pane, cursor->first, visible, tasks);
    if (snapshot->scenario->split)
        note_data(app, pane);
    else if (!snapshot->twinned || rows == 1 ||
             !pane_note(app, pane, "50 to 100%%; dots: %s", twin_name(snapshot)))
        pane_note(app, pane, "50 to 100%%");
    if (snapshot->twinned && !pane_footnote(app, pane, "one seed is an anecdote: try mxof compare"))
        pane_footnote(app, pane, "one seed is an anecdote");
}

static bool act(App *app, Pane *pane, Action action)
{
    Cursor *cursor = pane->state;
    if (action == ACTION_INSPECT) {
        app->subject.all_tasks = false;
        app->subject.chart = CHART_ACCURACY;
        app_open(app, &charts_page);
        return true;
    }
    cursor->index = app->subject.task;
    if (!cursor_act(cursor, action, app->snapshot->task_count, pane->frame.height - 3))
        return false;
    app->subject.task = cursor->index;
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    app->subject.task = item;
    return cursor_pick(pane->state, item);
}

const View accuracy_panel = {
    .title = "Accuracy",
    .hints = "Enter charts",
    .about =
        "Each task answers every instance before it learns from it. The bars show the share of its "
        "last 1,000 answers that were right, from 50% (a coin toss) at the bottom to 100% at the "
        "top. A task is solved once it gets 99% of both classes right. Where one class is much the "
        "commoner, 'majority' is what always guessing that class would score.\n\n"
        "The dots are the twin: the same task, with the same seed and data, learning alone. "
        "'solved 6k alone 9k' means that transfer saved 3,000 trials in this run. But one seed is "
        "an anecdote, since luck alone can halve or double these figures. For evidence, run: mxof "
        "compare SCENARIO\n\nWith --twin xcs or --twin xcscfc, the dots are that baseline instead.",
    .state_size = sizeof(Cursor),
    .draw = draw,
    .act = act,
    .pick = pick,
};
