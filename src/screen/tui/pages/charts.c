/* The run's curves, zoomed. Their shared cursor is the moment that the whole screen shows. */
#include "screen/tui/curves.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

enum { CHART_HEIGHT = 10, TWO_COLUMN_WIDTH = 150, AXIS_WIDTH = 7 };

typedef struct {
    Cursor cursor;
    bool alone; /* the selected chart fills the page */
} State;

static void draw_one(const App *app, Pen *pen, ChartKind kind, Rect rect)
{
    Chart chart = curves_chart(app, kind);
    pen_move(pen, rect.x, rect.y);
    draw_marker(pen, kind == app->subject.chart);
    Pen inner = pen_within(pen, (Rect){rect.x + 1, rect.y, rect.width - 2, rect.height});
    chart_draw(&chart, &inner);
    chart_free(&chart);
    /* A click picks the chart, and on its plot the moment too. */
    pen_mark(pen, rect, (int)kind);
    for (int x = AXIS_WIDTH; x < inner.width; x++) {
        const int permille = 1000 * (x - AXIS_WIDTH) / max_int(1, inner.width - AXIS_WIDTH - 1);
        pen_mark(&inner, (Rect){x, 1, 1, rect.height - 1},
                 (permille + 1) * CHART_KINDS + (int)kind);
    }
}

static bool is_paired(const Pane *pane)
{
    return !((const State *)pane->state)->alone && pane->inner.width >= TWO_COLUMN_WIDTH &&
           pane->inner.height >= 3 * CHART_HEIGHT;
}

static int charts_shown(const Pane *pane, int count)
{
    if (((const State *)pane->state)->alone)
        return 1;
    return is_paired(pane) ? count : clamp_int(pane->inner.height / CHART_HEIGHT, 1, count);
}

static void update(App *app, Pane *pane)
{
    State *state = pane->state;
    const int count = curves_chart_count(app->snapshot);
    state->cursor.index = (int)app->subject.chart;
    cursor_fit(&state->cursor, count, charts_shown(pane, count));
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const State *state = pane->state;
    const bool paired = is_paired(pane);
    const int count = curves_chart_count(app->snapshot);
    const int shown = charts_shown(pane, count);
    const int rows = paired ? (count + 1) / 2 : shown;
    for (int i = 0; i < shown; i++) {
        const int place = i + (i > 0 && count % 2);
        const bool half = paired && (i > 0 || count % 2 == 0);
        const int row = paired ? place / 2 : i;
        const Rect rect = {half && place % 2 ? pen->width / 2 : 0, row * pen->height / rows,
                           pen->width / (1 + half), pen->height / rows};
        draw_one(app, pen, (ChartKind)(state->cursor.first + i), rect);
    }
    draw_scrollbar(pen, pane, state->cursor.first, shown, count);
    pane_note(pen, pane, "%s, cursor at trial %s",
              app->subject.all_tasks ? "all tasks" : task_name(app->snapshot, app->subject.task),
              numeral_grouped(app->snapshot->trial).text);
    pane_footnote(pen, pane, "chart %d of %d", state->cursor.index + 1, count);
}

/* Goes through each task, and then all of them together. */
static void cycle_tasks(App *app, int step)
{
    Subject *subject = &app->subject;
    const int choices = app->snapshot->task_count + 1;
    const int choice = ((subject->all_tasks ? 0 : subject->task + 1) + step + choices) % choices;
    subject->all_tasks = choice == 0;
    subject->task = max_int(0, choice - 1);
}

static void cycle_partner(App *app)
{
    Subject *subject = &app->subject;
    subject->partner += 1 + (subject->partner + 1 == subject->task);
    if (subject->partner >= app->snapshot->task_count)
        subject->partner = NO_TASK;
    subject->chart = CHART_RELSS;
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    if (sideways(action))
        app_order(app, ORDER_SKIP, sideways(action) * app->snapshot->series.stride);
    else if (tabbed(action))
        cycle_tasks(app, tabbed(action));
    else if (action == ACTION_VARY)
        cycle_partner(app);
    else if (action == ACTION_INSPECT)
        state->alone = !state->alone;
    else if (cursor_act(&state->cursor, action, curves_chart_count(app->snapshot), 2))
        app->subject.chart = (ChartKind)state->cursor.index;
    else
        return false;
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)pane;
    const Snapshot *snapshot = app->snapshot;
    const int64_t permille = item / CHART_KINDS - 1;
    app->subject.chart = (ChartKind)(item % CHART_KINDS);
    if (permille >= 0)
        app_order(app, ORDER_SEEK,
                  round_up((int)(permille * snapshot_horizon(snapshot) / 1000), snapshot->epoch));
    return false;
}

const View charts_page = {
    .title = "Charts",
    .hints = "←→ cursor|↑↓ chart|Tab task|f pair|Enter fill",
    .about = "The charts share one cursor. Moving it moves the whole program to that moment, and "
             "the legends give the values there. Dotted lines are the twin, which learns alone.\n\n"
             "Accuracy covers the last 1,000 trials. RelSS goes from one task to all others, or "
             "with f, both ways within a pair (the paper's Figures 3, 4 and 9). The generality "
             "rate is the share of instances that the best error-free rules match, per leaf; it "
             "rises as a task finds better building blocks (Figure 5). Two more count the CFs "
             "in each Observed List, and the distinct rules.",
    .state_size = sizeof(State),
    .draw = draw,
    .update = update,
    .act = act,
    .pick = pick,
};
