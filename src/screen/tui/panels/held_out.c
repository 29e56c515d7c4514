#include "screen/tui/panels/held_out.h"

#include <math.h>

#include "screen/draw/plot.h"

enum { AXIS_WIDTH = 6, KEY_LINES = 2, LEAST_CHART = 3 };

int held_out_lines(const Snapshot *snapshot, Rect area)
{
    const int spare = area.height - KEY_LINES - LEAST_CHART - 1;
    return clamp_int(spare < 0 ? area.height - KEY_LINES : (spare + 1) / 2 + spare / 6, 1,
                     snapshot->task_count);
}

static double share_right(const Snapshot *snapshot, bool twin)
{
    return assessment_headline(&snapshot->by_rules[twin], snapshot->setup.split->multiclass);
}

/* NaN without a read-out, and until the first is fitted. */
static double to_beat(const App *app)
{
    return app->readout ? app->readout->without_rules : (double)NAN;
}

static void draw_key(const App *app, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    pen->x = 1;
    pen_text(pen, bold(ROLE_ACCENT), "━ bred rules");
    if (snapshot->trial > 0)
        pen_printf(pen, bold(ROLE_ACCENT), " %.1f%%", 100 * share_right(snapshot, false));
    if (snapshot->trial > 0 && snapshot->twinned)
        draw_if_room(pen, plain(ROLE_MUTED), "  ─ %s %.1f%%", twin_name(snapshot),
                     100 * share_right(snapshot, true));
    pen_move(pen, 1, 1);
    const Style style = plain(ROLE_WARNING);
    if (isnan(to_beat(app)))
        return;
    if (!draw_if_room(pen, style, "- to beat: the read-out without rules %.1f%%",
                      100 * to_beat(app)))
        pen_printf(pen, style, "- to beat: without rules %.1f%%", 100 * to_beat(app));
}

static int dot_of(const Plot *plot, double share, double bottom)
{
    const int last = plot->height * DOTS_DOWN - 1;
    return clamp_int((int)lround((1 - share) / (1 - bottom) * last), 0, last);
}

static void plot_curve(Plot *plot, const Snapshot *snapshot, bool twin, double bottom)
{
    const Series *series = &snapshot->series;
    const Stroke stroke =
        twin ? (Stroke){plain(ROLE_MUTED), '.', 0} : (Stroke){bold(ROLE_ACCENT), '*', 0};
    const double across = (plot->width * DOTS_ACROSS - 1.0) / snapshot_horizon(snapshot);
    for (int point = 0, last_x = -1, last_y = 0; point < series->count; point++) {
        const double share = (double)series->by_rules[twin][point];
        if (point * series->stride > snapshot->trial || isnan(share))
            continue;
        const int x = (int)(across * point * series->stride);
        const int y = dot_of(plot, share, bottom);
        /* What lies below the chart is left out, and not drawn along its floor. */
        if (share >= bottom)
            plot_line(plot, last_x < 0 ? x : last_x, last_x < 0 ? y : last_y, x, y, stroke);
        last_x = x;
        last_y = y;
    }
}

static void draw_chart(const App *app, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const int rows = pen->height - 1;
    const double lowest =
        fmin(fmin(share_right(snapshot, false), share_right(snapshot, true)), to_beat(app));
    const double bottom = fmax(0, floor(5 * lowest - 0.5) / 5);
    for (int y = 0; y < rows; y++) {
        pen_move(pen, 0, y);
        if (y == 0 || y == rows - 1)
            pen_printf(pen, plain(ROLE_MUTED), "%4.0f%%", y ? 100 * bottom : 100);
        pen->x = AXIS_WIDTH - 1;
        pen_text(pen, plain(ROLE_BORDER), y == 0 || y == rows - 1 ? "┤" : "│");
    }
    Plot plot = plot_new(pen->width - AXIS_WIDTH - 1, rows);
    for (int x = 0; !isnan(to_beat(app)) && x < plot.width * DOTS_ACROSS; x++)
        if (x % (2 * DOTS_ACROSS) < DOTS_ACROSS)
            plot_dot(&plot, x, dot_of(&plot, to_beat(app), bottom),
                     (Stroke){plain(ROLE_WARNING), '-', 0});
    for (int twin = snapshot->twinned; twin >= 0; twin--)
        plot_curve(&plot, snapshot, twin, bottom);
    pen_move(pen, AXIS_WIDTH, 0);
    plot_finish(&plot, pen);
    pen_move(pen, AXIS_WIDTH, rows);
    pen_text(pen, plain(ROLE_MUTED), "0");
    pen_right(pen, plain(ROLE_MUTED), numeral_grouped(snapshot_horizon(snapshot)).text,
              pen->width - 8);
    pen_text(pen, plain(ROLE_MUTED), " trials");
}

static int count_answers(const Assessment *assessment, int task, bool right)
{
    return assessment->outcomes[task][0][!right] + assessment->outcomes[task][1][right];
}

static void draw_standing(const Snapshot *snapshot, int task, Pen *pen)
{
    const TaskView *view = &snapshot->tasks[task];
    const int wrong = count_answers(&snapshot->by_rules[0], task, false);
    pen_text(pen, bold(ROLE_GOOD), view->own.solved_at ? " ✓ " : "   ");
    if (view->phase == TASK_WAITING) {
        pen_printf(pen, plain(ROLE_MUTED), "starts at trial %s",
                   numeral_grouped(snapshot->setup.tasks[task].starts_at).text);
    } else if (view->trials > 0) {
        pen_printf(pen, plain(ROLE_TEXT), "%d of %d wrong", wrong,
                   wrong + count_answers(&snapshot->by_rules[0], task, true));
        if (snapshot->twinned)
            draw_if_room(pen, plain(ROLE_MUTED), "; %s, %d", twin_name(snapshot),
                         count_answers(&snapshot->by_rules[1], task, false));
        if (view->phase == TASK_RETIRED)
            draw_if_room(pen, plain(ROLE_WARNING), " retired");
    }
}

static void draw_notes(const App *app, const Pane *pane, const Pen *pen)
{
    const Split *split = app->snapshot->setup.split;
    const char *what = split->multiclass || split->by_site ? "" : "labels of ";
    const int rows = app->snapshot->by_rules[0].rows;
    if (split->test.count == 0)
        pane_note(pen, pane, "on training rows");
    else if (!pane_note(pen, pane, "%s%d%s held-out rows", what, rows,
                        rows < split->test.count ? " of the" : ""))
        pane_note(pen, pane, "held out");
    if (app->readout && app->readout->effects)
        pane_footnote(pen, pane, "the sites answer without rules");
    else if (app->readout && !isnan(app->readout->with_everything))
        pane_footnote(pen, pane, "the read-out with them: %.1f%%",
                      100 * app->readout->with_everything);
}

void held_out_draw(const App *app, const Pane *pane, const Cursor *cursor, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const int lines = held_out_lines(snapshot, pane->inner);
    const int names = task_name_width(snapshot, pen->width / 3);
    draw_key(app, pen);
    Pen chart = pen_within(pen, (Rect){0, KEY_LINES, pen->width, pen->height - KEY_LINES - lines});
    const bool charted = chart.height >= LEAST_CHART && chart.width > 3 * AXIS_WIDTH;
    if (charted)
        draw_chart(app, &chart);
    pen_move(pen, 0, charted ? pen->height - lines : KEY_LINES);
    for (int task = cursor->first; task < cursor->first + lines; task++, pen_newline(pen)) {
        pen_mark(pen, (Rect){0, pen->y, pen->width, 1}, task);
        draw_marker(pen, task == cursor->index);
        draw_task_in(pen, snapshot, task, names, false);
        draw_standing(snapshot, task, pen);
    }
    draw_scrollbar(pen, pane, cursor->first, lines, snapshot->task_count);
    draw_notes(app, pane, pen);
}

void held_out_draw_task(const App *app, int task, Pen *pen)
{
    draw_standing(app->snapshot, task, pen);
    draw_if_room(pen, plain(ROLE_MUTED), ", on %s rows ",
                 app->snapshot->setup.split->test.count ? "held-out" : "training");
    Pen part = pen_within(pen, (Rect){0, 1, pen->width, KEY_LINES});
    draw_key(app, &part);
    part = pen_within(pen, (Rect){0, 1 + KEY_LINES, pen->width, pen->height - 1 - KEY_LINES});
    draw_chart(app, &part);
}
