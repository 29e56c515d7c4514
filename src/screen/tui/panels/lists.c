/* Panel 3: each task's Observed List, best first, as trees. */
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "screen/draw/tree.h"
#include "screen/tui/panels/best_rules.h"
#include "screen/tui/panels/best_trees.h"
#include "screen/tui/story.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

enum {
    TILE_WIDTH = 26,
    TILE_HEIGHT = 13,
    LOW_TILE_HEIGHT = 8,
    COLUMN_WIDTH = 44,
    LEAST_SPREAD_TREES = 3
};

typedef struct {
    Cursor entries[MAX_TASKS];
    Cursor tiles; /* by task, or by row of tasks */
} State;

/* Returns its colour, which is ROLE_TEXT if there is nothing to say. */
static Role describe_sharing(const Snapshot *snapshot, int task, int index, char *out, size_t size)
{
    const int fragment = snapshot->pool.lists[task].entries[index].fragment;
    const Origin origin = snapshot->tasks[task].origins[index];
    int holders = 0;
    int listing = 0;
    for (int other = 0; other < snapshot->task_count; other++) {
        holders += pool_fitness(&snapshot->pool, fragment, other) > 0;
        listing += snapshot->pool.lists[other].count > 0;
    }
    *out = '\0';
    if (origin.kind == ORIGIN_RECEIVED) {
        snprintf(out, size, "← %s", task_name(snapshot, origin.source));
        return ROLE_WARNING;
    }
    if (holders > 1)
        snprintf(out, size, holders == listing && holders > 2 ? "◆ all %d" : "◆ in %d", holders);
    return holders > 1 ? ROLE_GOOD : ROLE_TEXT;
}

static void draw_entry_head(const App *app, int task, int index, Literal literal, bool selected,
                            Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const SharedList *list = &snapshot->pool.lists[task];
    char sharing[2 * MAX_NAME];
    const Role role = describe_sharing(snapshot, task, index, sharing, sizeof sharing);
    const bool named = snapshot->scenario->attribute_names != NULL;
    const int label_width = named                ? max_int(10, pen->width - (app->zoomed ? 24 : 18))
                            : snapshot->concepts ? 7
                                                 : 5;
    const int bar_width = clamp_int(pen->width - label_width - (app->zoomed ? 21 : 15), 0, 10);
    const int left = pen->x;
    draw_marker(pen, selected);
    tree_draw_root(pen, app_task_notation(app, task, &snapshot->pool.store), literal, label_width,
                   selected);
    pen->x = left + 1 + label_width;
    pen_bar(pen, plain(task_role(task)), list->entries[index].fitness / list->entries[0].fitness,
            bar_width);
    pen_printf(pen, plain(ROLE_MUTED), app->zoomed ? " %s " : " ",
               numeral_fitness(list->entries[index].fitness).text);
    pen_cut(pen, plain(role), sharing, pen_room(pen));
}

/* How a tile's lines are shared among its entries. */
typedef struct {
    int columns, column_width, height;
} Flowing;

/* A tree gets a line for each leaf only if a few like it would fit. */
static bool is_compact(const Snapshot *snapshot, Literal literal, Flowing flow)
{
    return LEAST_SPREAD_TREES * (1 + tree_branch_count(&snapshot->pool.store, literal, false)) >
           flow.height * flow.columns;
}

static int entry_height(const Snapshot *snapshot, int task, int index, Flowing flow)
{
    const Literal literal = literal_of(snapshot->pool.lists[task].entries[index].fragment, false);
    const bool leaf = store_is_leaf(&snapshot->pool.store, literal_fragment(literal));
    return leaf ? 1
                : min_int(flow.height, 1 + tree_branch_count(&snapshot->pool.store, literal,
                                                             is_compact(snapshot, literal, flow)));
}

/* The entry after the last that fits whole, starting from `first`. */
static int flow_end(const Snapshot *snapshot, int task, int first, Flowing flow)
{
    int index = first;
    for (int column = 0; column < flow.columns; column++)
        for (int y = 0; index < snapshot->pool.lists[task].count; index++)
            if ((y += entry_height(snapshot, task, index, flow)) > flow.height)
                break;
    return index;
}

static void draw_entries(const App *app, const Pane *pane, int task, Flowing flow, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const SharedList *list = &snapshot->pool.lists[task];
    const Cursor *cursor = &((const State *)pane->state)->entries[task];
    for (int index = cursor->first, column = 0, y = 0; index < list->count; index++) {
        int height = entry_height(snapshot, task, index, flow);
        if (y + height > flow.height && column + 1 < flow.columns) {
            column++;
            y = 0;
        }
        if (y + min_int(height, 3) > flow.height)
            break;
        height = min_int(height, flow.height - y);
        const Rect rect = {column * flow.column_width, 1 + y, flow.column_width, height};
        const Literal literal =
            fragment_readable(&snapshot->pool.store, list->entries[index].fragment);
        Pen entry = pen_within(pen, rect);
        draw_entry_head(app, task, index, literal,
                        task == app->subject.task && index == cursor->index && pane->active,
                        &entry);
        pen_move(&entry, 1, 1);
        tree_draw_branches(&entry, app_task_notation(app, task, &snapshot->pool.store), literal,
                           is_compact(snapshot, literal, flow), height - 1);
        pen_mark(pen, rect, index * MAX_TASKS + task);
        y += height;
    }
}

static Flowing flowing_in(int width, int height)
{
    const int columns = max_int(1, width / COLUMN_WIDTH);
    return (Flowing){columns, width / columns, height - 1};
}

static void draw_tile(const App *app, const Pane *pane, int task, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const int count = snapshot->pool.lists[task].count;
    const Flowing flow = flowing_in(pen->width, pen->height);
    if (count && flow.height > 0)
        draw_entries(app, pane, task, flow, pen);
    pen_move(pen, 0, 1);
    if (!task_has_list(snapshot, task))
        best_rules_draw(app, task, pen);
    pen_move(pen, 1, 0);
    draw_task_in(pen, snapshot, task,
                 min_int(pen->width - 12, utf8_width(task_name(snapshot, task))), false);
    if (task == app->subject.task && pane->active && count)
        pen_printf(pen, plain(ROLE_MUTED), " %d of %d ",
                   ((const State *)pane->state)->entries[task].index + 1, count);
    else if (count)
        pen_printf(pen, plain(ROLE_MUTED), " %d CF%s ", count, plural(count));
    else if (task_has_list(snapshot, task) || snapshot->tasks[task].phase == TASK_WAITING)
        pen_text(pen, plain(ROLE_MUTED), " to come ");
    else
        pen_printf(pen, plain(ROLE_MUTED),
                   pen_room(pen) > 30 ? " %s has no OL: best rules " : " %s rules ",
                   learner_names[scenario_learner(snapshot->scenario, task)]);
    pen_repeat(pen, plain(ROLE_BORDER), U'─', pen_room(pen) - 1);
}

typedef struct {
    int across, shown, width, height;
} Tiling;

static Tiling tiling_of(const App *app, Rect area)
{
    const int tasks = app->snapshot->task_count;
    const int least_width = TILE_WIDTH + (app->snapshot->scenario->attribute_names ? 10 : 0);
    const int most_across = clamp_int(area.width / least_width, 1, tasks);
    const int all_down = (tasks + most_across - 1) / most_across;
    /* Lower tiles are worth it if they let every task show. */
    const bool low = app->zoomed || area.height / all_down >= LOW_TILE_HEIGHT;
    const int down = clamp_int(area.height / (low ? LOW_TILE_HEIGHT : TILE_HEIGHT), 1, all_down);
    const int across = min_int(most_across, (tasks + down - 1) / down);
    return (Tiling){across, min_int(tasks, across * down), area.width / across, area.height / down};
}

static void fit_entries(Cursor *cursor, const Snapshot *snapshot, int task, Flowing flow)
{
    cursor->index = clamp_int(cursor->index, 0, snapshot->pool.lists[task].count - 1);
    cursor->first = min_int(cursor->first, cursor->index);
    while (cursor->first < cursor->index &&
           flow_end(snapshot, task, cursor->first, flow) <= cursor->index)
        cursor->first++;
}

static void update(App *app, Pane *pane)
{
    const Snapshot *snapshot = app->snapshot;
    State *state = pane->state;
    const Tiling tiling = tiling_of(app, pane->inner);
    const int subject = state->tiles.index = app->subject.task;
    cursor_fit(&state->tiles, snapshot->task_count, tiling.shown);
    for (int task = state->tiles.first; task < state->tiles.first + tiling.shown; task++) {
        fit_entries(&state->entries[task], snapshot, task, flowing_in(tiling.width, tiling.height));
        if (!task_has_list(snapshot, task))
            app_want_rules(app, task);
    }
    if (story_is_plain(snapshot) && story_is_solved(&snapshot->tasks[subject]))
        app_want_answer(app, subject);
    const SharedList *list = &snapshot->pool.lists[subject];
    if (list->count && app->focus != PANEL_TRANSFERS)
        app_choose_cf(app, &snapshot->pool.store,
                      list->entries[state->entries[subject].index].fragment);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const State *state = pane->state;
    const int tasks = snapshot->task_count;
    const Tiling tiling = tiling_of(app, pane->inner);
    if (story_is_plain(snapshot) && !pane->active &&
        best_trees_draw(app, pane, app->subject.task, pen))
        return;
    for (int i = 0; i < tiling.shown; i++) {
        Pen tile =
            pen_within(pen, (Rect){i % tiling.across * tiling.width,
                                   i / tiling.across * tiling.height, tiling.width, tiling.height});
        draw_tile(app, pane, state->tiles.first + i, &tile);
    }
    if (snapshot_listing_tasks(snapshot) > 1)
        pane_note(pen, pane, "◆ shared  ← received");
    if (tiling.shown < tasks)
        pane_footnote(pen, pane, "◂ tasks %d to %d of %d ▸", state->tiles.first + 1,
                      state->tiles.first + tiling.shown, tasks);
}

static bool act(App *app, Pane *pane, Action action)
{
    const Pool *pool = &app->snapshot->pool;
    const SharedList *list = &pool->lists[app->subject.task];
    Cursor *cursor = &((State *)pane->state)->entries[app->subject.task];
    if (sideways(action))
        app_cycle_task(app, sideways(action));
    else if (action == ACTION_INSPECT && !task_has_list(app->snapshot, app->subject.task))
        app_open(app, &rules_page);
    else if (action == ACTION_RULES && list->count && app->subject.cf != NO_FRAGMENT)
        rules_page_open_for_cf(app);
    else if (action == ACTION_INSPECT && cursor->index < list->count)
        fragment_page_open(app, &pool->store, list->entries[cursor->index].fragment);
    else
        return cursor_act(cursor, action, list->count, pane->frame.height / 3);
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    State *state = pane->state;
    const bool same_task = pick_task(app, pane, item % MAX_TASKS);
    return cursor_pick(&state->entries[item % MAX_TASKS], item / MAX_TASKS) && same_task;
}

static void point(App *app, Pane *pane, const TourStep *step)
{
    const Pool *pool = &app->snapshot->pool;
    const SharedList *list = &pool->lists[app->subject.task];
    const int wanted = tour_step_cf(step, app->snapshot->scenario, &pool->store);
    Cursor *cursor = &((State *)pane->state)->entries[app->subject.task];
    *cursor = (Cursor){0};
    for (int i = list->count - 1; i >= 0 && (step->when == CUE_LISTED || step->when == CUE_ADOPTED);
         i--)
        if (step->cf ? list->entries[i].fragment == wanted
                     : list->entries[i].fragment >= pool->store.attributes)
            cursor->index = i;
}

const View lists_panel = {
    .title = "Observed Lists",
    .hints = "Enter inspect",
    .about =
        "A code fragment (CF) is a feature that a task has built: a small tree of AND, OR, "
        "XOR and NOT over the input bits. Rules use CFs as their conditions. Each task keeps "
        "its most useful CFs in its Observed List (OL), best first, and builds new ones out "
        "of those. The bar is the CF-fitness, which z gives as a number: how accurate and general "
        "the best rule with "
        "that CF is, per leaf.\n\n"
        "◆ marks a CF that other tasks list too, and ← one that came from the task named. A "
        "CF and its negation count as one, and so do all spellings of the same function.\n\n"
        "Up and down go through every CF of a list, left and right change the task, and Enter "
        "opens the CF. The baselines XCS and XCSCFC have no OL, so their fittest rules are shown.",
    .state_size = sizeof(State),
    .draw = draw,
    .act = act,
    .pick = pick,
    .update = update,
    .point = point,
};
