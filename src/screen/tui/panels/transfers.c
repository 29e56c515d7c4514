/* Panel 4: who helped whom, or each CF that went from one task to another, latest news first. */
#include <stdlib.h>

#include "base/must.h"
#include "screen/draw/tree.h"
#include "screen/tui/panels/arrows.h"
#include "screen/tui/story.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

/* Tasks on data have no arrows. */
typedef enum { SHOW_ARROWS, SHOW_BUILT, SHOW_ADOPTED, SHOW_ALL, FILTERS } Filter;

typedef struct {
    Cursor cursor;
    int serial; /* of the selection, which it follows down the list; 0 stays with the latest */
    Filter filter;
    Entries entries;
} State;

typedef struct {
    const Transfer **items;
    int count;
    Filter filter;
} Shown;

static Shown select_transfers(const App *app, Filter filter)
{
    const Journal *journal = &app->snapshot->journal;
    filter = filter == SHOW_ARROWS ? SHOW_BUILT : filter;
    Shown shown = {must_alloc((size_t)journal->transfer_count, sizeof(Transfer *)), 0, filter};
    for (int i = 0; i < journal->transfer_count; i++) {
        const Transfer *transfer = &journal->transfers[i];
        if (filter == SHOW_ALL ||
            (filter == SHOW_BUILT ? transfer->fragment >= journal->store.attributes
                                  : transfer->fate == FATE_ADOPTED))
            shown.items[shown.count++] = transfer;
    }
    if (shown.count || filter != SHOW_BUILT)
        return shown;
    free(shown.items);
    return select_transfers(app, SHOW_ALL);
}

static void draw_row(const App *app, const Transfer *transfer, bool dated, bool selected, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const int names = snapshot->setup.teacher_set
                          ? pen->width / 6
                          : max_int(task_name_width(snapshot, pen->width / 8), 4);
    const bool wide = pen->width >= 70;
    const int tail = wide ? 28 : 11;
    draw_marker(pen, selected);
    if (wide)
        pen_printf(pen, plain(ROLE_MUTED), "%*s ", snapshot->trial < 100000 ? 6 : 10,
                   dated ? numeral_grouped(transfer_news_trial(transfer)).text : "");
    draw_task_in(pen, snapshot, transfer->arrival.offer.source, names, false);
    pen_text(pen, plain(ROLE_MUTED), " → ");
    draw_task_in(pen, snapshot, transfer->target, names, false);
    pen->x++;
    const int end = min_int(pen->width - tail, pen->x + 70);
    fragment_draw(pen, app_notation(app, &snapshot->journal.store), transfer->fragment,
                  end - pen->x - 1, selected);
    pen->x = end;
    if (wide) {
        pen_printf(pen, plain(ROLE_MUTED), "×%-4s ", numeral_short(transfer->arrival.count).text);
        /* The RelSS is of its arrival, so it is not shown beside the date of a much later adoption.
         */
        if (transfer_news_trial(transfer) - transfer->first_trial > 4 * snapshot->epoch)
            pen_printf(pen, plain(ROLE_MUTED), "sent %-6s",
                       numeral_short(transfer->first_trial).text);
        else if (transfer->arrival.rule)
            pen_printf(pen, plain(ROLE_OPERATOR), "%-11s", transfer->arrival.rule->noun);
        else
            pen_printf(pen, plain(ROLE_MUTED), "RelSS %.2f ",
                       (double)transfer->arrival.offer.relss);
    }
    draw_fate(pen, transfer);
}

static const char *why_empty(const Snapshot *snapshot, Filter filter)
{
    if (snapshot->task_count == 1 && !snapshot->setup.teacher_set)
        return "A lone task has nobody to trade with.";
    if (snapshot_listing_tasks(snapshot) < min_int(snapshot->task_count, 2))
        return "Only XOF trades CFs. XCSCFC hands its own up in one go, once a smaller task is "
               "solved.";
    if (snapshot->transfer == TRANSFER_OFF)
        return "Transfer is off. Press w to switch it on.";
    if (filter == SHOW_ADOPTED)
        return "Nothing has been adopted yet.";
    if (story_is_plain(snapshot) && snapshot_finished(snapshot))
        return "Nothing was worth transferring: no task knew anything that explained another's "
               "mistakes.";
    return story_is_plain(snapshot)
               ? "Nothing yet: a task takes only what explains its own mistakes."
               : "Nothing yet: a task can offer only CFs that another does not list.";
}

static void draw_totals(const App *app, const Pane *pane, const Pen *pen, Filter filter)
{
    static const char *const filters[] = {"arrows", "built CFs", "adoptions", "all"};
    const Journal *journal = &app->snapshot->journal;
    Flow total = {0};
    for (int i = 0; i < journal->flow_count; i++) {
        total.received += journal->flows[i].received;
        total.adopted += journal->flows[i].adopted;
    }
    if (!total.received)
        return;
    pane_note(pen, pane, "%s received, %s adopted", numeral_grouped(total.received).text,
              numeral_grouped(total.adopted).text);
    pane_footnote(pen, pane, "f shows: %s", filters[filter]);
}

static void note_layers(const App *app, const Pane *pane, const Pen *pen)
{
    int64_t handed_up = 0;
    for (int task = 0; task < app->snapshot->task_count; task++)
        handed_up += app->snapshot->tasks[task].received;
    if (handed_up)
        pane_note(pen, pane, "%s handed up", numeral_grouped(handed_up).text);
}

static bool shows_arrows(const State *state)
{
    return state->filter == SHOW_ARROWS && state->entries.count > 0;
}

static void update(App *app, Pane *pane)
{
    State *state = pane->state;
    if (state->filter == SHOW_ARROWS)
        arrows_update(app, pane, &state->entries);
    if (shows_arrows(state))
        return;
    const Shown shown = select_transfers(app, state->filter);
    Cursor *cursor = &state->cursor;
    if (!pane->active || !state->serial)
        *cursor = (Cursor){0};
    for (int i = 0; i < shown.count && pane->active; i++)
        cursor->index = shown.items[i]->serial == state->serial ? i : cursor->index;
    cursor_fit(cursor, shown.count, pane->inner.height);
    if (shown.count && pane->active)
        app_choose_cf(app, &app->snapshot->journal.store, shown.items[cursor->index]->fragment);
    free(shown.items);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const State *state = pane->state;
    const Cursor *cursor = &state->cursor;
    if (shows_arrows(state)) {
        arrows_draw(app, pane, &state->entries, pen);
        return;
    }
    const Shown shown = select_transfers(app, state->filter);
    for (int i = cursor->first; i < shown.count && pen->y < pen->height; i++, pen_newline(pen)) {
        const bool dated = i == cursor->first || transfer_news_trial(shown.items[i]) !=
                                                     transfer_news_trial(shown.items[i - 1]);
        const bool selected = i == cursor->index && pane->active;
        pen_mark(pen, (Rect){0, pen->y, pen->width, 1}, shown.items[i]->serial);
        draw_row(app, shown.items[i], dated, selected, pen);
    }
    if (!shown.count)
        draw_placeholder(pen, why_empty(app->snapshot, state->filter));
    draw_scrollbar(pen, pane, cursor->first, pen->height, shown.count);
    if (snapshot_listing_tasks(app->snapshot) < min_int(app->snapshot->task_count, 2))
        note_layers(app, pane, pen);
    else
        draw_totals(app, pane, pen, shown.filter);
    free(shown.items);
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    if (action == ACTION_VARY) {
        const bool skips = state->filter == SHOW_ARROWS && !shows_arrows(state);
        *state =
            (State){.filter = (state->filter + 1 + skips) % FILTERS, .entries = state->entries};
        return true;
    }
    if (shows_arrows(state))
        return arrows_act(app, pane, &state->entries, action);
    const Shown shown = select_transfers(app, state->filter);
    const bool moved = cursor_act(&state->cursor, action, shown.count, pane->frame.height - 2);
    const Transfer *selected =
        state->cursor.index < shown.count ? shown.items[state->cursor.index] : NULL;
    if (moved)
        state->serial = selected && state->cursor.index > 0 ? selected->serial : 0;
    if (action == ACTION_INSPECT && selected)
        transfer_page_open(app, selected);
    free(shown.items);
    return moved || action == ACTION_INSPECT;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    State *state = pane->state;
    if (shows_arrows(state))
        return cursor_pick(&state->entries.cursor, item);
    const bool again = state->serial == item;
    state->serial = item;
    return again;
}

static void point(App *app, Pane *pane, const TourStep *step)
{
    const Journal *journal = &app->snapshot->journal;
    const int wanted = tour_step_cf(step, app->snapshot->scenario, &journal->store);
    State *state = pane->state;
    *state = (State){.entries = state->entries};
    for (int i = 0; step->when == CUE_ADOPTED && !state->serial && i < journal->transfer_count;
         i++) {
        const Transfer *transfer = &journal->transfers[i];
        if (transfer->fate == FATE_ADOPTED && !transfer->own_work &&
            (step->task == NO_TASK || transfer->target == step->task) &&
            (step->cf ? transfer->fragment == wanted
                      : transfer->fragment >= journal->store.attributes))
            state->serial = transfer->serial;
    }
    state->filter = state->serial ? SHOW_BUILT : SHOW_ARROWS;
}

static void release(Pane *pane)
{
    free(((State *)pane->state)->entries.items);
}

const View transfers_panel = {
    .title = "Transfers",
    .hints = "Enter why|f filter",
    .about =
        "What a task saved is its twin's mistakes less its own. The arrows into a task share that "
        "out, by how much its best CFs rested on each source while it pulled ahead. A CF that was "
        "only passed on counts for the task that found it. Harm is shown as a cost. The selected "
        "task's arrows come first. A source "
        "helps in another seed if it saved at least a quarter as much there, and may be luck if it "
        "does in under three quarters of them. Enter shows why the CF "
        "was taken. ● is no loan: the task built that by itself, as its twin can.\n\n"
        "By default a task tests what the others know against its own mistakes, and takes only "
        "what explains them. By the paper's method, related tasks offer CFs by chance.\n\n"
        "Press f for a line for each CF that was taken: those that were built, the adoptions, or "
        "all. "
        "One is 'in rules' while some rule holds it, 'adopted' once it has earned a place in the "
        "receiver's own list, and 'dropped' when the last rule with it is deleted.",
    .state_size = sizeof(State),
    .draw = draw,
    .update = update,
    .act = act,
    .pick = pick,
    .point = point,
    .close = release,
};
