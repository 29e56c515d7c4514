#include "screen/tui/panels/race.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/statistics.h"
#include "base/utf8.h"
#include "screen/draw/plot.h"
#include "screen/tui/story.h"

enum { AXIS_WIDTH = 7, LEAST_SPAN = 2000 };

static int start_of(const Snapshot *snapshot, int task)
{
    return snapshot->setup.tasks[task].starts_at;
}

/* A task that has taken nothing is its twin, unless that is another learner. */
static bool has_rival(const Snapshot *snapshot, int task)
{
    const TaskView *view = &snapshot->tasks[task];
    return snapshot->twinned && (!snapshot->measures_help || view->received ||
                                 view->own.mistakes != view->twin.mistakes);
}

static void draw_counts(const Snapshot *snapshot, int own, int twin, Pen *pen)
{
    const Style style = plain(ROLE_TEXT);
    const char *name = twin_name(snapshot);
    if (!draw_if_room(pen, style, "%s mistake%s; %s, %s", numeral_grouped(own).text, plural(own),
                      name, numeral_grouped(twin).text) &&
        !draw_if_room(pen, style, "%s wrong; %s, %s", numeral_grouped(own).text, name,
                      numeral_grouped(twin).text))
        draw_if_room(pen, style, "%s; %s, %s", numeral_short(own).text, name,
                     numeral_short(twin).text);
}

void race_draw_standing(const Snapshot *snapshot, int task, Pen *pen)
{
    const TaskView *view = &snapshot->tasks[task];
    if (view->trials == 0) {
        draw_if_room(pen, plain(ROLE_MUTED),
                     start_of(snapshot, task) ? "starts at trial %s" : "about to start",
                     numeral_grouped(start_of(snapshot, task)).text);
        return;
    }
    if (view->phase == TASK_RETIRED)
        pen_text(pen, plain(ROLE_WARNING), "retired ");
    else if (story_is_solved(view))
        pen_text(pen, bold(ROLE_GOOD), " ✓  ");
    else
        pen_printf(pen, bold(ROLE_TEXT), "%2.0f%% ", fmin(99, floor(100 * view->balanced)));
    if (has_rival(snapshot, task)) {
        draw_counts(snapshot, view->own.mistakes, view->twin.mistakes, pen);
        return;
    }
    draw_if_room(pen, plain(ROLE_TEXT), "%s mistake%s", numeral_grouped(view->own.mistakes).text,
                 plural(view->own.mistakes));
    if (!view->received && snapshot->task_count > 1 && snapshot->transfer != TRANSFER_OFF &&
        !draw_if_room(pen, plain(ROLE_TEXT), ", with no help"))
        draw_if_room(pen, plain(ROLE_TEXT), ", no help");
}

/* One task's chart, whose columns cover `span` of its own trials. */
typedef struct {
    const App *app;
    const Snapshot *snapshot; /* the app's, or its ghost */
    int task, span;
    Plot plot;
} Track;

/* The stretch in which the task and its twin learn. */
static int span_of(const Snapshot *snapshot, int task)
{
    const TaskView *view = &snapshot->tasks[task];
    const bool over = story_is_solved(view) && (view->twin.solved_in || !snapshot->twinned);
    const int last =
        over ? view->changed_at + max_int(view->own.solved_in, view->twin.solved_in) : view->trials;
    int span = LEAST_SPAN;
    while (span < last + over)
        span = span / 1000 % 3 ? span / 2 * 3 : span / 3 * 4;
    return snapshot_finished(snapshot) ? clamp_int(view->trials, 1, span) : span;
}

/* The row of dots for a column of dots, or -1 beyond the task's trials. */
static int height_at(const Track *track, const Course *course, int stride, int x)
{
    const Snapshot *snapshot = track->snapshot;
    const int start = start_of(snapshot, track->task);
    const int end = start + snapshot->tasks[track->task].trials;
    const int trial =
        start + (int)((int64_t)track->span * x / max_int(1, track->plot.width * DOTS_ACROSS - 1));
    if (trial > end || end == start)
        return -1;
    const int bottom = track->plot.height * DOTS_DOWN - 1;
    const float level = course_level(
        course, (Stretch){stride, start, end, snapshot->tasks[track->task].one_class}, trial);
    return clamp_int((int)lroundf((2 - 2 * level) * (float)bottom), 0, bottom);
}

static void plot_curve(Track *track, bool twin)
{
    const Series *series = &track->snapshot->series;
    const bool ghost = track->snapshot == track->app->ghost;
    const Stroke stroke = ghost  ? (Stroke){plain(ROLE_TEXT), '-', 0}
                          : twin ? (Stroke){plain(ROLE_MUTED), '.', 0}
                                 : (Stroke){bold(task_role(track->task)), '*', 0};
    for (int x = 0, last = -1; x < track->plot.width * DOTS_ACROSS; x++) {
        const int y =
            height_at(track, &series->tasks[track->task].courses[twin], series->stride, x);
        if (y < 0)
            return;
        if (!ghost || x % (2 * DOTS_ACROSS) < DOTS_ACROSS || abs(y - last) > 1)
            plot_line(&track->plot, max_int(0, x - !ghost), last < 0 ? y : last, x, y, stroke);
        if (!twin && !ghost)
            plot_dot(&track->plot, x, min_int(y + 1, track->plot.height * DOTS_DOWN - 1), stroke);
        last = y;
    }
}

/* Shades the range of the seeds, but for the best and the worst if there are enough. */
static void draw_spread(const Track *track, bool twin, Pen *pen)
{
    const OtherSeeds *seeds = &track->app->seeds;
    const Series *series = &track->snapshot->series;
    const int left_out = seeds->count >= 5;
    for (int x = 0; seeds->count > 1 && x < track->plot.width; x++) {
        double heights[MOST_OTHER_SEEDS + 1] = {height_at(
            track, &series->tasks[track->task].courses[twin], series->stride, x * DOTS_ACROSS)};
        for (int i = 0; i < seeds->count; i++)
            heights[i + 1] = height_at(track, &seeds->records[i].courses[track->task][twin],
                                       seeds->stride, x * DOTS_ACROSS);
        sample_sort(heights, seeds->count + 1);
        const int top = (int)heights[left_out];
        const int bottom = (int)heights[seeds->count - left_out];
        for (int y = (top + 1) / DOTS_DOWN; bottom > top && y * DOTS_DOWN + 1 <= bottom; y++) {
            pen_move(pen, AXIS_WIDTH + x, y);
            pen_char(pen, plain(twin ? ROLE_BORDER : task_role(track->task)), U'░');
        }
    }
}

typedef struct {
    int trials;
    Role role;
    const char *sign, *name;
} AxisMark;

static int column_of(const Track *track, const AxisMark *mark)
{
    return (int)((int64_t)max_int(mark->trials, 0) * (track->plot.width - 1) / track->span);
}

/* Words keep a space on each side. Returns whether there was room. */
static bool write_if_blank(Pen *axis, int x, Style style, const char *text)
{
    const int width = utf8_width(text);
    const int margin = width > 1;
    const Rect place = pen_within(axis, (Rect){x - margin, 0, width + 2 * margin, 1}).clip;
    bool blank = x >= 0 && x + width <= axis->width;
    for (int i = 0; blank && i < place.width * place.height; i++)
        blank = canvas_cell(axis->canvas, place.x + i, place.y)->code == ' ';
    axis->x = x;
    if (blank)
        pen_text(axis, style, text);
    return blank;
}

/* The last change, the main help and the task's own best find have marks. */
static void draw_axis(const Track *track, Pen *axis)
{
    const Snapshot *snapshot = track->snapshot;
    const TaskView *view = &snapshot->tasks[track->task];
    const Arrow *help = story_help(snapshot, track->task);
    const Listing *find = story_find(snapshot, track->task);
    AxisMark marks[3];
    int count = 0;
    if (view->changed_at)
        marks[count++] = (AxisMark){view->changed_at, ROLE_WARNING, "◆", "change"};
    if (help && help->saved != 0 && story_passed_a_cf(snapshot, help))
        marks[count++] =
            (AxisMark){story_loan(snapshot, help)->trial - start_of(snapshot, track->task),
                       task_role(help->source), "▲", task_name(snapshot, help->source)};
    if (find)
        marks[count++] = (AxisMark){find->origin.trial - start_of(snapshot, track->task), ROLE_TEXT,
                                    "●", "own find"};
    for (const AxisMark *mark = marks; mark < marks + count; mark++)
        if (mark->trials <= track->span)
            write_if_blank(axis, column_of(track, mark), bold(mark->role), mark->sign);
    Text length = {0};
    text_printf(&length, "%s trials", numeral_grouped(track->span).text);
    const Numeral brief = numeral_short(track->span);
    if (!write_if_blank(axis, axis->width - (int)length.length, plain(ROLE_MUTED),
                        text_string(&length)))
        write_if_blank(axis, axis->width - (int)strlen(brief.text), plain(ROLE_MUTED), brief.text);
    text_free(&length);
    for (const AxisMark *mark = marks; mark < marks + count; mark++)
        if (mark->trials <= track->span &&
            !write_if_blank(axis, column_of(track, mark) + 2, bold(mark->role), mark->name))
            write_if_blank(axis, column_of(track, mark) - 1 - utf8_width(mark->name),
                           bold(mark->role), mark->name);
    write_if_blank(axis, 0, plain(ROLE_MUTED), "0");
}

/* The task of that name in the last run, or NO_TASK. */
static int ghost_of(const App *app, int task)
{
    for (int old = 0; app->ghost && old < app->ghost->task_count; old++)
        if (strcmp(task_name(app->ghost, old), task_name(app->snapshot, task)) == 0)
            return app->ghost->tasks[old].trials ? old : NO_TASK;
    return NO_TASK;
}

void race_draw_chart(const App *app, int task, Pen *pen)
{
    const int rows = pen->height - 1;
    for (int y = 0; y < rows; y++) {
        pen_move(pen, 0, y);
        pen_printf(pen, plain(ROLE_MUTED), "%6s", y == 0 ? "100%" : y == rows - 1 ? "guess" : "");
        pen_text(pen, plain(ROLE_BORDER), y == 0 || y == rows - 1 ? "┤" : "│");
    }
    Track track = {app, app->snapshot, task, span_of(app->snapshot, task),
                   plot_new(pen->width - AXIS_WIDTH - 1, rows)};
    const int old = ghost_of(app, task);
    if (old != NO_TASK) {
        track.span = max_int(track.span, span_of(app->ghost, old));
        plot_curve(&(Track){app, app->ghost, old, track.span, track.plot}, false);
    }
    Pen axis = pen_within(pen, (Rect){AXIS_WIDTH, rows, track.plot.width, 1});
    for (int twin = has_rival(app->snapshot, task); twin >= 0; twin--) {
        draw_spread(&track, twin, pen);
        plot_curve(&track, twin);
    }
    draw_axis(&track, &axis);
    pen_move(pen, AXIS_WIDTH, 0);
    plot_finish(&track.plot, pen);
}

void race_draw_since_change(const Snapshot *snapshot, int task, Pen *pen)
{
    const TaskView *view = &snapshot->tasks[task];
    pen_text(pen, plain(ROLE_WARNING), "  since ◆  ");
    if (has_rival(snapshot, task))
        draw_counts(snapshot, view->own.mistakes_since, view->twin.mistakes_since, pen);
    else
        draw_if_room(pen, plain(ROLE_TEXT), "%s mistake%s",
                     numeral_grouped(view->own.mistakes_since).text,
                     plural(view->own.mistakes_since));
    pen_newline(pen);
}

static Numeral numeral_solved(const Standing *standing)
{
    return standing->solved_in ? numeral_grouped(standing->solved_in) : (Numeral){"not yet"};
}

void race_note_solving(const Snapshot *snapshot, int task, const Pane *pane, const Pen *pen)
{
    const TaskView *view = &snapshot->tasks[task];
    const char *verb = view->changed_at && view->own.solved_at ? "solved again" : "solved";
    Text own = {0};
    text_printf(&own, view->own.solved_in ? "%s in %s" : "not %s", verb,
                numeral_solved(&view->own).text);
    if (!has_rival(snapshot, task) && view->own.solved_in)
        pane_footnote(pen, pane, "%s trials", text_string(&own));
    else if (has_rival(snapshot, task) && (view->own.solved_in || view->twin.solved_in))
        pane_footnote(pen, pane, "%s; %s, %s%s", text_string(&own), twin_name(snapshot),
                      view->twin.solved_in ? "in " : "", numeral_solved(&view->twin).text);
    text_free(&own);
}

void race_add_key(Text *key, const App *app, int task, bool in_full)
{
    const int old = ghost_of(app, task);
    if (has_rival(app->snapshot, task))
        text_printf(key, "grey: %s", twin_name(app->snapshot));
    if (old != NO_TASK)
        text_printf(key, "%sdashes: last run", key->length ? "; " : "");
    if (old != NO_TASK && in_full)
        text_printf(key, ", %s wrong in %s trials",
                    numeral_grouped(app->ghost->tasks[old].own.mistakes).text,
                    numeral_grouped(app->ghost->tasks[old].trials).text);
    if (app->seeds.count > 1 && (old == NO_TASK || in_full))
        text_printf(key, "%s░ %d seeds", key->length ? "; " : "", app->seeds.count + 1);
}

void race_note_key(const App *app, int task, const Pane *pane, const Pen *pen)
{
    Text key = {0};
    race_add_key(&key, app, task, false);
    if (key.length)
        pane_note(pen, pane, "%s", text_string(&key));
    text_free(&key);
}
