#include "screen/tui/panels/race.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "screen/draw/plot.h"
#include "screen/tui/story.h"

enum { LEAST_CHART = 3, AXIS_WIDTH = 7, LEAST_RACE_WIDTH = 38, LEAST_SPAN = 2000 };

#define GUESSING 0.56 /* balanced accuracy */

bool race_fits(const Snapshot *snapshot, Rect area)
{
    return !snapshot->setup.split && area.width >= LEAST_RACE_WIDTH &&
           area.height >= LEAST_CHART + 3;
}

int race_lines(const Snapshot *snapshot, Rect area)
{
    return min_int(snapshot->task_count,
                   min_int(area.height - LEAST_CHART - 1, max_int(area.height / 2, 4)));
}

static int start_of(const Snapshot *snapshot, int task)
{
    return snapshot->setup.tasks[task].starts_at;
}

/* Both classes count equally, so any constant guess is at 0.5. A resumed run's past has only plain
 * accuracy. */
static float level_at(const Snapshot *snapshot, int task, bool twin, int trial)
{
    const int point = min_int(trial / snapshot->series.stride, snapshot->series.count - 1);
    const TaskSeries *curves = &snapshot->series.tasks[task];
    const float balanced = curves->values[twin][METRIC_BALANCED][point];
    return isnan(balanced) ? curves->values[twin][METRIC_ACCURACY][point] : balanced;
}

static void add_twin(Text *out, const Snapshot *snapshot, int task)
{
    const TaskView *view = &snapshot->tasks[task];
    text_printf(out, "; %s, ", twin_name(snapshot));
    if (view->twin.solved_at)
        text_add(out, numeral_grouped(view->twin.solved_at).text);
    else if (level_at(snapshot, task, true, snapshot->trial) < (float)GUESSING)
        text_add(out, "guessing");
    else
        text_printf(out, "%.0f%% so far",
                    floor(100 * (double)level_at(snapshot, task, true, snapshot->trial)));
}

/* Such as "solved at 4,000; alone, 23,000". */
static void draw_standing(const Snapshot *snapshot, int task, Pen *pen)
{
    const TaskView *view = &snapshot->tasks[task];
    const bool solved = story_is_solved(view);
    Text words = {0};
    if (view->trials == 0 && start_of(snapshot, task) == 0)
        text_add(&words, "about to start");
    else if (view->phase == TASK_WAITING || view->trials == 0)
        text_printf(&words, "starts at trial %s", numeral_grouped(start_of(snapshot, task)).text);
    else if (solved)
        text_printf(&words, start_of(snapshot, task) ? "solved in %s" : "solved at %s",
                    numeral_grouped(view->own.solved_at).text);
    else if (!view->own.solved_at && view->balanced < GUESSING)
        text_add(&words, "guessing");
    else
        text_printf(&words, "%s %.0f%%", view->own.solved_at ? "was solved, now" : "at",
                    floor(100 * view->balanced));
    if (view->phase == TASK_RETIRED)
        text_add(&words, "; retired");
    pen_cut(pen, solved ? bold(ROLE_GOOD) : plain(view->trials ? ROLE_TEXT : ROLE_MUTED),
            text_string(&words), pen_room(pen));
    text_clear(&words);
    const bool same_as_twin = snapshot->scenario->twin == TWIN_ALONE && view->received == 0;
    if (view->trials > 0 && snapshot->twinned && !same_as_twin)
        add_twin(&words, snapshot, task);
    else if (view->trials > 0 && view->received == 0 && snapshot->task_count > 1 &&
             snapshot->transfer != TRANSFER_OFF)
        text_add(&words, solved ? " with no help" : "; no help so far");
    pen_cut(pen, plain(ROLE_TEXT), text_string(&words), pen_room(pen));
    text_free(&words);
}

/* The stretch in which the task and its twin learn, in the task's own trials. */
static int span_of(const Snapshot *snapshot, int task)
{
    const TaskView *view = &snapshot->tasks[task];
    const bool over = story_is_solved(view) && (view->twin.solved_at || !snapshot->twinned);
    const int last = over ? max_int(view->own.solved_at, view->twin.solved_at) : view->trials;
    int span = LEAST_SPAN;
    while (span < last + over)
        span = span / 1000 % 3 ? span / 2 * 3 : span / 3 * 4;
    return over || !snapshot_finished(snapshot) ? span : max_int(view->trials, 1);
}

static void plot_curve(Plot *plot, const Snapshot *snapshot, int task, bool twin, int span)
{
    const Stroke stroke =
        twin ? (Stroke){plain(ROLE_MUTED), '.', 0} : (Stroke){bold(task_role(task)), '*', 0};
    const int across = plot->width * DOTS_ACROSS;
    const int bottom = plot->height * DOTS_DOWN - 1;
    for (int x = 0, last = -1; x < across; x++) {
        const int trials = (int)((int64_t)span * (x + 1) / across);
        const float level = trials > snapshot->tasks[task].trials
                                ? NAN
                                : level_at(snapshot, task, twin, start_of(snapshot, task) + trials);
        if (isnan(level))
            continue;
        const int y = clamp_int((int)lroundf((2 - 2 * level) * (float)bottom), 0, bottom);
        plot_line(plot, last < 0 ? x : x - 1, last < 0 ? y : last, x, y, stroke);
        if (!twin)
            plot_dot(plot, x, min_int(y + 1, bottom), stroke);
        last = y;
    }
}

/* The column under the moment at which a source first helped, or -1. */
static int column_of_help(const Snapshot *snapshot, int source, int task, int span, int width)
{
    const Journal *journal = &snapshot->journal;
    int at = span;
    for (const Transfer *each = journal->transfers;
         each < journal->transfers + journal->transfer_count; each++)
        if (each->target == task && each->arrival.offer.source == source &&
            each->fate != FATE_DROPPED)
            at = min_int(at, each->first_trial - snapshot->epoch - start_of(snapshot, task));
    return at < span ? (int)((int64_t)max_int(at, 0) * width / span) : -1;
}

/* Each helper has a mark in its colour, and the best one is named beside them. */
static void mark_help(const Snapshot *snapshot, int task, int span, Pen *axis)
{
    const int helper = story_helper(snapshot, task);
    int first = axis->width;
    int last = -1;
    for (int i = 0; helper != NO_TASK && i <= snapshot->task_count; i++) {
        const int source = i < snapshot->task_count ? i : helper;
        const int column =
            source == task ? -1 : column_of_help(snapshot, source, task, span, axis->width);
        if (column < 0)
            continue;
        axis->x = column;
        pen_text(axis, bold(task_role(source)), "▲");
        first = min_int(first, column);
        last = max_int(last, column);
    }
    if (last < 0) {
        pen_text(axis, plain(ROLE_MUTED), "0");
        return;
    }
    const int name = utf8_width(task_name(snapshot, helper));
    const int room = max_int(axis->width - last - 2, first - 1);
    const char *words = first < last && room >= (int)strlen("most from ") + name ? "most from "
                        : room >= (int)strlen("from ") + name                    ? "from "
                                                                                 : "";
    const int width = (int)strlen(words) + name;
    axis->x = last + 2 + width <= axis->width || first <= width ? last + 2 : first - 1 - width;
    pen_text(axis, bold(task_role(helper)), words);
    pen_cut(axis, bold(task_role(helper)), task_name(snapshot, helper), pen_room(axis));
    axis->x = max_int(axis->x, last + 1);
}

static void draw_chart(const Snapshot *snapshot, int task, Pen *pen)
{
    const int span = span_of(snapshot, task);
    const int rows = pen->height - 1;
    for (int y = 0; y < rows; y++) {
        pen_move(pen, 0, y);
        pen_printf(pen, plain(ROLE_MUTED), "%6s", y == 0 ? "100%" : y == rows - 1 ? "guess" : "");
        pen_text(pen, plain(ROLE_BORDER), y == 0 || y == rows - 1 ? "┤" : "│");
    }
    Plot plot = plot_new(pen->width - AXIS_WIDTH - 1, rows);
    Pen axis = pen_within(pen, (Rect){AXIS_WIDTH, rows, plot.width, 1});
    if (snapshot->twinned)
        plot_curve(&plot, snapshot, task, true, span);
    plot_curve(&plot, snapshot, task, false, span);
    pen_move(pen, AXIS_WIDTH, 0);
    plot_finish(&plot, pen);
    Text end = {0};
    text_printf(&end, start_of(snapshot, task) ? " %s since joining" : " %s trials",
                numeral_grouped(span).text);
    mark_help(snapshot, task, span, &axis);
    if (pen_room(&axis) >= (int)end.length)
        pen_right(&axis, plain(ROLE_MUTED), text_string(&end), axis.width);
    text_free(&end);
}

void race_draw(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const Cursor *cursor = pane->state;
    const int tasks = snapshot->task_count;
    const int visible = race_lines(snapshot, pane->inner);
    const int names = task_name_width(snapshot, pen->width / 4);
    for (int task = cursor->first; task < cursor->first + visible; task++) {
        pen->x = 0;
        pen_mark(pen, (Rect){0, pen->y, pen->width, 1}, task);
        draw_marker(pen, task == cursor->index);
        draw_task_in(pen, snapshot, task, names, false);
        pen->x++;
        draw_standing(snapshot, task, pen);
        pen->y++;
        if (task != cursor->index)
            continue;
        Pen chart = pen_within(pen, (Rect){0, pen->y, pen->width, pen->height - visible});
        draw_chart(snapshot, task, &chart);
        pen->y += chart.height;
    }
    draw_scrollbar(pen, pane, cursor->first, visible, tasks);
    if (snapshot->twinned &&
        (snapshot->scenario->twin != TWIN_ALONE || snapshot->tasks[cursor->index].received))
        pane_note(pen, pane, "grey: %s",
                  snapshot->scenario->twin == TWIN_ALONE ? "its twin, alone" : twin_name(snapshot));
}
