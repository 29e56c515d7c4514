#include "screen/tui/panels/race.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/statistics.h"
#include "base/utf8.h"
#include "screen/draw/plot.h"
#include "screen/tui/story.h"

enum { AXIS_WIDTH = 7, LEAST_SPAN = 2000, LEAST_ROWS_FOR_SPREAD = 5, FULL_KEY_WIDTH = 46 };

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

/* Averaged with the columns beside it, or the band would be ragged. */
static double smooth_height(const Track *track, const Course *course, int stride, int column)
{
    double sum = 0;
    int count = 0;
    for (int x = max_int(0, column - 1) * DOTS_ACROSS; x < (column + 2) * DOTS_ACROSS; x++) {
        const int y = height_at(track, course, stride, x);
        sum += max_int(y, 0);
        count += y >= 0;
    }
    return height_at(track, course, stride, column * DOTS_ACROSS) < 0 ? -1
                                                                      : sum / max_int(1, count);
}

/* Shades the range of the seeds, but for the best and the worst if there are enough, wherever it is
 * over a row high. Returns whether any of it shows. */
static bool draw_spread(const Track *track, bool twin, Pen *pen)
{
    const OtherSeeds *seeds = &track->app->seeds;
    const Series *series = &track->snapshot->series;
    const int left_out = seeds->count >= 5;
    bool shows = false;
    for (int x = 0; seeds->count > 1 && x < track->plot.width; x++) {
        double heights[MOST_OTHER_SEEDS + 1] = {
            smooth_height(track, &series->tasks[track->task].courses[twin], series->stride, x)};
        for (int i = 0; i < seeds->count; i++)
            heights[i + 1] = smooth_height(track, &seeds->records[i].courses[track->task][twin],
                                           seeds->stride, x);
        sample_sort(heights, seeds->count + 1);
        const int top = (int)heights[left_out];
        const int bottom = (int)heights[seeds->count - left_out];
        for (int y = top / DOTS_DOWN; bottom - top > DOTS_DOWN && y <= bottom / DOTS_DOWN; y++) {
            pen_move(pen, AXIS_WIDTH + x, y);
            pen_char(pen, plain(twin ? ROLE_BORDER : task_role(track->task)), U'░');
            shows |= !plot_glyph(&track->plot, pen->canvas, x, y);
        }
    }
    return shows;
}

/* Words keep a space on each side. Returns whether there was room. */
static bool write_if_blank(Pen *line, int x, Style style, const char *text)
{
    const int width = utf8_width(text);
    const Rect place = pen_within(line, (Rect){x - 1, line->y, width + 2, 1}).clip;
    bool blank = x >= 0 && x + width <= line->width;
    for (int i = 0; blank && i < place.width * place.height; i++)
        blank = canvas_cell(line->canvas, place.x + i, place.y)->code == ' ';
    line->x = x;
    if (blank)
        pen_text(line, style, text);
    return blank;
}

typedef struct {
    int trials;
    Role role;
    const char *sign, *word, *source; /* the last may be NULL */
} AxisMark;

/* On the axis in as many words as it has room for, or else as little above it as can be; in a full
 * chart, over the curves. */
static void draw_mark(const Track *track, AxisMark mark, Pen line)
{
    const int x = (int)((int64_t)max_int(mark.trials, 0) * (line.width - 1) / track->span);
    const Style style = bold(mark.role);
    Text full = {0};
    Text right = {0};
    Text left = {0};
    text_printf(&full, mark.source ? "%s %s from %s" : "%s %s", mark.sign, mark.word, mark.source);
    text_printf(&right, "%s %s", mark.sign, mark.word);
    text_printf(&left, "%s %s", mark.word, mark.sign);
    while (mark.trials <= track->span && line.y >= 0 &&
           !write_if_blank(&line, x, style, text_string(&full)) &&
           !write_if_blank(&line, x, style, text_string(&right)) &&
           !write_if_blank(&line, x - 1 - utf8_width(mark.word), style, text_string(&left)))
        line.y--;
    if (line.y < 0) {
        const int start = x - 1 - utf8_width(mark.word);
        pen_move(&line, start < 0 ? x : start, (line.height - 1) / 2);
        pen_text(&line, style, text_string(start < 0 ? &right : &left));
    }
    text_free(&full);
    text_free(&right);
    text_free(&left);
}

/* The last change, the main help and the task's own best find have marks. */
static void draw_axis(const Track *track, Pen *axis)
{
    const Snapshot *snapshot = track->snapshot;
    const int changed_at = snapshot->tasks[track->task].changed_at;
    const int start = start_of(snapshot, track->task);
    const Arrow *help = story_help(snapshot, track->task);
    const Listing *find = story_find(snapshot, track->task);
    Text length = {0};
    text_printf(&length, "its first %s trials", numeral_grouped(track->span).text);
    const char *words = text_string(&length) + (axis->width < 30 ? strlen("its first ") : 0);
    write_if_blank(axis, axis->width - (int)strlen(words), plain(ROLE_MUTED), words);
    text_free(&length);
    if (changed_at)
        draw_mark(track, (AxisMark){changed_at, ROLE_WARNING, "◆", "change", NULL}, *axis);
    if (help && help->saved != 0 && story_passed_a_cf(snapshot, help))
        draw_mark(track,
                  (AxisMark){story_loan(snapshot, help)->trial - start, task_role(help->source),
                             "▲", help->saved > 0 ? "help" : "harm",
                             task_name(snapshot, help->source)},
                  *axis);
    if (find)
        draw_mark(track,
                  (AxisMark){find->origin.trial - start, ROLE_TEXT, "●", "built by itself", NULL},
                  *axis);
    write_if_blank(axis, 0, plain(ROLE_MUTED), "0");
}

static bool twin_shows(const Plot *plot)
{
    for (int i = 0; i < plot->width * plot->height; i++)
        if (plot->cells[i].mark == '.')
            return true;
    return false;
}

/* The task of that name in the last run, or NO_TASK. */
static int ghost_of(const App *app, int task)
{
    for (int old = 0; app->ghost && old < app->ghost->task_count; old++)
        if (strcmp(task_name(app->ghost, old), task_name(app->snapshot, task)) == 0)
            return app->ghost->tasks[old].trials ? old : NO_TASK;
    return NO_TASK;
}

void race_draw_chart(const App *app, int task, Pen *pen, Text *key, bool in_full)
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
    const bool rival = has_rival(app->snapshot, task);
    for (int twin = rival; twin >= 0; twin--)
        plot_curve(&track, twin);
    bool spread = false;
    for (int twin = 1; twin >= 0 && rival && rows >= LEAST_ROWS_FOR_SPREAD && old == NO_TASK;
         twin--)
        spread |= draw_spread(&track, twin, pen);
    if (twin_shows(&track.plot))
        text_printf(key, "grey: %s", twin_name(app->snapshot));
    if (old != NO_TASK)
        text_printf(key, "%sdashes: last run", key->length ? "; " : "");
    if (old != NO_TASK && in_full)
        text_printf(key, ", %s mistakes in %s trials",
                    numeral_grouped(app->ghost->tasks[old].own.mistakes).text,
                    numeral_grouped(app->ghost->tasks[old].trials).text);
    if (spread)
        text_printf(key, "%s░ %d runs%s", key->length ? "; " : "", app->seeds.count + 1,
                    pen->width >= FULL_KEY_WIDTH ? "' range" : "");
    Pen axis = pen_within(pen, (Rect){AXIS_WIDTH, 0, track.plot.width, rows + 1});
    plot_finish(&track.plot, &axis);
    axis.y = rows;
    draw_axis(&track, &axis);
}

void race_draw_since_change(const Snapshot *snapshot, int task, Pen *pen)
{
    const TaskView *view = &snapshot->tasks[task];
    pen_text(pen, plain(ROLE_MUTED), "   since the change, ");
    if (has_rival(snapshot, task))
        draw_counts(snapshot, view->own.mistakes_since, view->twin.mistakes_since, pen);
    else
        draw_if_room(pen, plain(ROLE_TEXT), "%s mistake%s",
                     numeral_grouped(view->own.mistakes_since).text,
                     plural(view->own.mistakes_since));
    pen_newline(pen);
}

void race_note_solving(const Snapshot *snapshot, int task, const Pane *pane, const Pen *pen)
{
    const TaskView *view = &snapshot->tasks[task];
    const int own = view->own.solved_in;
    const int twin = has_rival(snapshot, task) ? view->twin.solved_in : 0;
    Text rival = {0};
    if (has_rival(snapshot, task))
        text_printf(&rival, "; %s, %s", twin_name(snapshot),
                    twin ? numeral_grouped(twin).text : "unsolved");
    const char *again = view->changed_at && view->own.solved_at ? " again" : "";
    const char *const verbs[][2] = {
        {again, " (99% right over a full 1,000)"}, {again, ""}, {"", ""}};
    for (int i = 0; own && i < COUNT_OF(verbs); i++)
        if (pane_footnote(pen, pane, "solved%s%s in %s trials%s", verbs[i][0], verbs[i][1],
                          numeral_grouped(own).text, text_string(&rival)))
            break;
    if (!own && twin)
        pane_footnote(pen, pane, "unsolved%s trials", text_string(&rival));
    text_free(&rival);
}
