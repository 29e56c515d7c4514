/* Panel 1: a line for each task, and under the selected one its race against its twin. */
#include "screen/tui/panels/held_out.h"
#include "screen/tui/panels/race.h"
#include "screen/tui/story.h"
#include "screen/tui/views.h"

enum { LEAST_CHART = 4, SUMMARY_LINES = 2, FEW_TASKS = 4, MORE_WIDTH = 9 };

typedef struct {
    Cursor cursor;
    int order[MAX_TASKS]; /* the task at each of its places */
    int summary, visible; /* the lines of a sentence on all tasks, and the tasks that show */
} State;

/* The chart has the rest, if there is room for one. */
static int lines_of_words(Rect area)
{
    return area.height <= LEAST_CHART
               ? area.height
               : min_int(area.height - LEAST_CHART, max_int(area.height / 2, FEW_TASKS));
}

static void update(App *app, Pane *pane)
{
    const Snapshot *snapshot = app->snapshot;
    State *state = pane->state;
    const int lines = lines_of_words(pane->inner);
    const bool many = !snapshot->setup.split && snapshot->task_count > max_int(lines, FEW_TASKS) &&
                      lines > SUMMARY_LINES;
    state->summary = many ? SUMMARY_LINES : 0;
    state->visible = snapshot->setup.split ? held_out_lines(snapshot, pane->inner)
                                           : min_int(snapshot->task_count, lines - state->summary);
    for (int task = 0; task < snapshot->task_count; task++)
        state->order[task] = task;
    if (many)
        story_rank(snapshot, state->order);
    for (state->cursor.index = 0; state->order[state->cursor.index] != app->subject.task;)
        state->cursor.index++;
    cursor_fit(&state->cursor, snapshot->task_count, state->visible);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const State *state = pane->state;
    const Cursor *cursor = &state->cursor;
    if (snapshot->setup.split) {
        held_out_draw(app, pane, cursor, pen);
        return;
    }
    Pen summary = pen_within(pen, (Rect){1, 0, pen->width - 1, state->summary});
    if (state->summary)
        story_sum_up(snapshot, &summary);
    pen->y = state->summary;
    const int chart_height = pen->height - state->summary - state->visible;
    for (int i = cursor->first; i < cursor->first + state->visible; i++) {
        const int task = state->order[i];
        pen_mark(pen, (Rect){0, pen->y, pen->width, 1}, task);
        draw_marker(pen, i == cursor->index);
        draw_task_in(pen, snapshot, task, task_name_width(snapshot, pen->width / 4), false);
        pen_text(pen, plain(ROLE_WARNING), snapshot->tasks[task].changed_at ? "◆" : " ");
        const int below =
            i == cursor->first + state->visible - 1 ? snapshot->task_count - 1 - i : 0;
        Pen figures =
            pen_within(pen, (Rect){pen->x, pen->y, pen_room(pen) - (below ? MORE_WIDTH : 0), 1});
        race_draw_standing(snapshot, task, &figures);
        pen->x += figures.x;
        if (below)
            draw_if_room(pen, plain(ROLE_ACCENT), " ↓%d more", below);
        pen_newline(pen);
        if (i != cursor->index || chart_height < LEAST_CHART)
            continue;
        const int bottom = pen->y + chart_height;
        if (snapshot->tasks[task].changed_at && chart_height > LEAST_CHART)
            race_draw_since_change(snapshot, task, pen);
        Pen chart = pen_within(pen, (Rect){0, pen->y, pen->width, bottom - pen->y});
        Text key = {0};
        race_draw_chart(app, task, &chart, &key, false);
        if (key.length)
            pane_note(pen, pane, "%s", text_string(&key));
        text_free(&key);
        pen->y = bottom;
    }
    draw_scrollbar(pen, pane, cursor->first, state->visible, snapshot->task_count);
    race_note_solving(snapshot, app->subject.task, pane, pen);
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
        "range of several seeds, which run in the background. ▲ marks where the main help came, ● "
        "what it built by itself, and ◆ "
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
