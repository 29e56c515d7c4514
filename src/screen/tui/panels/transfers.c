/* Panel 4: CFs that went from one task to another, latest news first. */
#include <stdlib.h>

#include "base/must.h"
#include "screen/draw/tree.h"
#include "screen/tui/story.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

/* Where there are auditions, SHOW_EVENTS comes first. It has one transfer for each pair. */
typedef enum { SHOW_EVENTS, SHOW_BUILT, SHOW_ADOPTED, SHOW_ALL, FILTERS } Filter;

enum { MOST_PAIRS = 64 };

typedef struct {
    Cursor cursor;
    int serial; /* of the selection, which it follows down the list; 0 stays with the latest */
    Filter filter;
} State;

typedef struct {
    const Transfer **items;
    int count;
    Filter filter;
} Shown;

static float evidence_for(const Snapshot *snapshot, const Transfer *transfer)
{
    const int source = transfer->arrival.offer.source;
    return larger(transfer->arrival.reason.share,
                  source < snapshot->task_count ? snapshot->tasks[transfer->target].evidence[source]
                                                : 0);
}

/* Those of the task that the overview follows come first, and the greatest help first of all. */
static float rank_of(const App *app, const Transfer *transfer)
{
    return evidence_for(app->snapshot, transfer) + (float)(transfer->target == app->subject.task);
}

static Shown select_events(const App *app)
{
    const Journal *journal = &app->snapshot->journal;
    Shown shown = {must_alloc((size_t)journal->transfer_count, sizeof(Transfer *)), 0, SHOW_EVENTS};
    TaskSet seen[SOURCES] = {{{0}}};
    for (const Transfer *each = journal->transfers;
         each < journal->transfers + journal->transfer_count; each++) {
        const int source = each->arrival.offer.source;
        const Transfer *event = task_set_has(seen[source], each->target)
                                    ? NULL
                                    : story_event(app->snapshot, source, each->target);
        task_set_add(&seen[source], each->target);
        if (!event)
            continue;
        int place = shown.count++;
        for (; place > 0 && rank_of(app, shown.items[place - 1]) < rank_of(app, event); place--)
            shown.items[place] = shown.items[place - 1];
        shown.items[place] = event;
    }
    shown.count = min_int(shown.count, MOST_PAIRS);
    return shown;
}

static Shown select_transfers(const App *app, Filter filter)
{
    if (filter == SHOW_EVENTS && story_has_auditions(app->snapshot))
        return select_events(app);
    const Journal *journal = &app->snapshot->journal;
    filter = filter == SHOW_EVENTS ? SHOW_BUILT : filter;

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

static void draw_event(const App *app, const Transfer *transfer, bool selected, Pen *pen)
{
    static const char *const kinds[CANDIDATE_KINDS] = {"", "its answer", "part of its answer",
                                                       "a CF", "its shape"};
    const Snapshot *snapshot = app->snapshot;
    const Reason reason = transfer->arrival.reason;
    const FragmentStore *store = &snapshot->journal.store;
    draw_marker(pen, selected);
    draw_task(pen, snapshot, transfer->arrival.offer.source);
    pen_text(pen, plain(ROLE_MUTED), " → ");
    draw_task(pen, snapshot, transfer->target);
    const bool auditioned = arrival_was_auditioned(&transfer->arrival);
    const bool whole =
        reason.kind == CANDIDATE_ANSWER &&
        (store->fragments[transfer->fragment].op == OP_CONCEPT || pen_room(pen) < 36);
    pen_printf(pen, plain(ROLE_TEXT), " %s%s", kinds[reason.kind],
               whole || reason.kind == CANDIDATE_HINT ? ""
               : reason.kind == CANDIDATE_ANSWER      ? ", in "
                                                      : ": ");
    if (!whole)
        fragment_draw(pen, without_parts(app_notation(app, store)), transfer->fragment,
                      pen_room(pen), false);
    pen_move(pen, 3, pen->y + 1);
    if (pen->width >= 58)
        pen_printf(pen, plain(ROLE_MUTED), "at %s, ", numeral_grouped(transfer->first_trial).text);
    const double in_all = 100 * (double)evidence_for(snapshot, transfer);
    const double share = max_double(1, 100 * (double)reason.share);
    if (auditioned)
        pen_printf(pen, plain(ROLE_MUTED), "explained %s%.0f%%", reason.share < 0.01F ? "<" : "",
                   share);
    if (auditioned && in_all >= share + 1)
        pen_printf(pen, plain(ROLE_MUTED),
                   pen_room(pen) >= 44 ? " of mistakes (all its help: %.0f%%) "
                                       : " (all help: %.0f%%) ",
                   in_all);
    else if (auditioned)
        pen_text(pen, plain(ROLE_MUTED), " of mistakes ");
    pen_text(pen, plain(transfer->fate == FATE_ADOPTED ? ROLE_GOOD : ROLE_MUTED),
             transfer->fate == FATE_ADOPTED                        ? "✓ kept"
             : story_is_solved(&snapshot->tasks[transfer->target]) ? "○ tried"
                                                                   : "○ trying");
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
    if (story_has_auditions(snapshot) && snapshot_finished(snapshot))
        return "Nothing was worth transferring: no task knew anything that explained another's "
               "mistakes.";
    return story_has_auditions(snapshot)
               ? "Nothing yet: a task takes only what explains its own mistakes."
               : "Nothing yet: a task can offer only CFs that another does not list.";
}

static void draw_totals(const App *app, const Pane *pane, const Pen *pen, Filter filter)
{
    static const char *const filters[] = {"each pair", "built CFs", "adoptions", "all"};
    const Journal *journal = &app->snapshot->journal;
    Flow total = {0};
    for (int i = 0; i < journal->flow_count; i++) {
        total.received += journal->flows[i].received;
        total.adopted += journal->flows[i].adopted;
    }
    if (filter != SHOW_EVENTS)
        pane_note(pen, pane, "%s received, %s adopted", numeral_grouped(total.received).text,
                  numeral_grouped(total.adopted).text);
    if (total.received && (filter != SHOW_EVENTS || pane->active))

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

/* The lines that are left for the list, above the reason for the selection. */
static int list_height(const Shown *shown, int index, Rect area)
{
    const int reason_lines = area.width >= 110 ? 1 : area.width >= 56 ? 2 : 3;
    const bool explained =
        shown->count &&
        arrival_was_auditioned(&shown->items[min_int(index, shown->count - 1)]->arrival) &&
        area.height > reason_lines &&
        (shown->filter != SHOW_EVENTS ||
         area.height >= 2 * min_int(shown->count, 2) + reason_lines);
    return area.height - (explained ? reason_lines : 0);
}

static void update(App *app, Pane *pane)
{
    State *state = pane->state;
    const Shown shown = select_transfers(app, state->filter);
    Cursor *cursor = &state->cursor;
    if (!pane->active || !state->serial)
        *cursor = (Cursor){0};
    for (int i = 0; i < shown.count && pane->active; i++)
        cursor->index = shown.items[i]->serial == state->serial ? i : cursor->index;
    cursor_fit(cursor, shown.count,
               list_height(&shown, cursor->index, pane->inner) /
                   (1 + (shown.filter == SHOW_EVENTS)));
    if (shown.count && pane->active)
        app_choose_cf(app, &app->snapshot->journal.store, shown.items[cursor->index]->fragment);
    free(shown.items);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const State *state = pane->state;
    const Shown shown = select_transfers(app, state->filter);
    const Cursor *cursor = &state->cursor;
    const int lines = shown.filter == SHOW_EVENTS ? 2 : 1;
    const int rows = list_height(&shown, cursor->index, pane->inner);
    for (int i = cursor->first; i < shown.count && pen->y + lines <= rows; i++, pen_newline(pen)) {
        const bool dated = i == cursor->first || transfer_news_trial(shown.items[i]) !=
                                                     transfer_news_trial(shown.items[i - 1]);
        const bool selected = i == cursor->index && pane->active;
        pen_mark(pen, (Rect){0, pen->y, pen->width, lines}, shown.items[i]->serial);
        if (shown.filter == SHOW_EVENTS)
            draw_event(app, shown.items[i], selected, pen);
        else
            draw_row(app, shown.items[i], dated, selected, pen);
    }
    if (rows < pen->height) {
        Pen below = pen_within(pen, (Rect){1, rows, pen->width - 1, pen->height - rows});
        draw_reason(&below, app->snapshot, shown.items[cursor->index]);
    }
    if (!shown.count)
        draw_placeholder(pen, why_empty(app->snapshot, state->filter));
    draw_scrollbar(pen, pane, cursor->first, rows / lines, shown.count);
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
        const bool skips = state->filter == SHOW_EVENTS && !story_has_auditions(app->snapshot);
        *state = (State){.filter = (state->filter + 1 + skips) % FILTERS};
        return true;
    }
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
    const bool again = state->serial == item;
    state->serial = item;
    return again;
}

static void point(App *app, Pane *pane, const TourStep *step)
{
    const Journal *journal = &app->snapshot->journal;
    const int wanted = tour_step_cf(step, app->snapshot->scenario, &journal->store);
    State *state = pane->state;
    *state = (State){0};
    for (int i = 0; step->when == CUE_ADOPTED && !state->serial && i < journal->transfer_count;
         i++) {
        const Transfer *transfer = &journal->transfers[i];
        if (transfer->fate == FATE_ADOPTED && !transfer->own_work &&
            (step->task == NO_TASK || transfer->target == step->task) &&
            (step->cf ? transfer->fragment == wanted
                      : transfer->fragment >= journal->store.attributes))
            state->serial = transfer->serial;
    }
    state->filter = state->serial ? SHOW_BUILT : SHOW_EVENTS;
}

const View transfers_panel = {
    .title = "Transfers",
    .hints = "Enter why|f filter",
    .about =
        "Each line is one CF that a task took from another: who gave it to whom, and how many "
        "times it was picked for a new rule.\n\n"
        "By default a task auditions what the others know against its own recent mistakes, and "
        "takes only what explains them better than chance. The sentence below the list gives the "
        "reason. That is our extension. By the paper's method, a related task offers at most one "
        "CF for each pick, and the line shows their RelSS. A 'probe' is a blind pick.\n\n"
        "A received CF is only a suggestion. It is 'in rules' while some rule holds it, 'adopted' "
        "once it has earned a place in the receiver's own list, and 'dropped' when the last rule "
        "with it is deleted. Most are dropped, and that is why bad advice does little harm.\n\n"
        "With auditions, each pair of tasks has one entry at first, for its best transfer. Press f "
        "to show all built CFs, adoptions only, or bare attributes too.",
    .state_size = sizeof(State),
    .draw = draw,
    .update = update,
    .act = act,
    .pick = pick,
    .point = point,
};
