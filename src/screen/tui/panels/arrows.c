#include "screen/tui/panels/arrows.h"

#include <math.h>

#include "base/utf8.h"
#include "screen/draw/tree.h"
#include "screen/tui/story.h"

enum { ONE_LINE_WIDTH = 76, VERDICT_WIDTH = 22, ARROW_WIDTH = 5 };

static int lines_each(Rect area)
{
    return area.width >= ONE_LINE_WIDTH ? 1 : 2;
}

static bool none_is_notable(const Snapshot *snapshot)
{
    for (int task = 0; task < snapshot->task_count; task++)
        if (fabs(view_saving(&snapshot->tasks[task])) >= NOTABLE_SAVING)
            return false;
    return snapshot->measures_help;
}

static int lines_above(const Snapshot *snapshot, Rect area)
{
    return none_is_notable(snapshot) && area.height > 2 * lines_each(area);
}

int arrows_shown(const Snapshot *snapshot, Rect area)
{
    return max_int(1, (area.height - lines_above(snapshot, area)) / lines_each(area));
}

const Transfer *arrow_transfer(const Snapshot *snapshot, const Arrow *arrow)
{
    if (arrow->loan == NO_LOAN)
        return NULL;
    const Journal *journal = &snapshot->journal;
    const Loan *loan = story_loan(snapshot, arrow);
    const int fragment = store_find(&journal->store, &journal->help.store, loan->fragment);
    const Transfer *best = NULL;
    for (int i = 0; i < journal->transfer_count; i++) {
        const Transfer *each = &journal->transfers[i];
        if (each->target == arrow->target && each->arrival.offer.source == loan->giver &&
            (!best || each->fragment == fragment))
            best = each;
    }
    return best;
}

/* Counting the seed on the screen. */
static int agreeing(const App *app, int source, int target, double share)
{
    return 1 + other_seeds_agreeing(&app->seeds, app->snapshot->trial, source, target, share);
}

static bool is_doubted(const App *app, int agreement)
{
    return 4 * agreement < 3 * (app->seeds.count + 1);
}

static void draw_ends(const Snapshot *snapshot, const Arrow *arrow, int width, Pen *pen)
{
    const bool untaken = arrow->only_tested;
    const int untaken_sources = untaken ? snapshot->tasks[arrow->target].untaken : 0;
    const int target = utf8_width(task_name(snapshot, arrow->target));
    const int source = clamp_int(utf8_width(task_name(snapshot, max_int(arrow->source, 0))), 1,
                                 max_int(width / 2, width - target));
    const int left = pen->x;
    if (arrow->source == NO_TASK)
        pen_text(pen, plain(ROLE_MUTED), "luck");
    else if (untaken_sources > 1 && arrow->source != SOURCE_HINT)
        pen_printf(pen, plain(ROLE_MUTED), "%d others", untaken_sources);
    else
        draw_task_in(pen, snapshot, arrow->source, source, false);
    const int used = pen->x - left;
    const bool notable = snapshot->measures_help && fabs(arrow->saved) >= NOTABLE_SAVING;
    pen_text(pen, notable ? bold(arrow->saved > 0 ? ROLE_GOOD : ROLE_BAD) : plain(ROLE_MUTED),
             untaken   ? " ··▶ "
             : notable ? " ━━▶ "
                       : " ──▶ ");
    draw_task_in(pen, snapshot, arrow->target, clamp_int(width - used, 1, target), false);
    pen->x += 2;
}

static void draw_effect(const App *app, const Arrow *arrow, Pen *pen)
{
    const long percent = lround(100 * fabs(arrow->saved));
    const double whole = view_saving(&app->snapshot->tasks[arrow->target]);
    const bool lucky = is_doubted(app, agreeing(app, NO_TASK, arrow->target, whole));
    const Style style = lucky || fabs(arrow->saved) < NOTABLE_SAVING
                            ? plain(ROLE_TEXT)
                            : bold(arrow->saved > 0 ? ROLE_GOOD : ROLE_BAD);
    pen_printf(pen, style, arrow->saved < 0 && percent ? "cost %ld%% more" : "saved %ld%%",
               percent);
    if (lucky && percent && !draw_if_room(pen, plain(ROLE_WARNING), ", maybe by luck"))
        draw_if_room(pen, plain(ROLE_WARNING), ", luck?");
}

static void describe_loan(Text *out, const App *app, const Arrow *arrow)
{
    const Snapshot *snapshot = app->snapshot;
    const FragmentStore *store = &snapshot->journal.help.store;
    const Loan *loan = story_loan(snapshot, arrow);
    const uint32_t answer =
        arrow->source < snapshot->task_count ? snapshot->pool.lists[arrow->source].leaf : 0;
    if ((answer && store_has_leaf(store, loan->fragment, answer)) ||
        (loan->giver == arrow->source && store->fragments[loan->fragment].op == OP_CONCEPT &&
         !leaf_is_test(store, loan->fragment)))
        text_add(out, "its answer");
    else if (loan->giver != arrow->source)
        text_printf(out, "through %s", task_name(snapshot, loan->giver));
    else
        fragment_print(out, without_parts(app_task_notation(app, arrow->target, store)),
                       loan->fragment);
}

static void draw_particulars(const App *app, const Arrow *arrow, Pen *pen)
{
    Text seeds = {0};
    const int agreement = agreeing(app, arrow->source, arrow->target, arrow->saved);
    if (app->seeds.count && app->snapshot->measures_help)
        text_printf(&seeds, "; %d of %d seeds agree", agreement, app->seeds.count + 1);
    Pen words = pen_within(pen, (Rect){pen->x, pen->y, pen_room(pen) - (int)seeds.length, 1});
    Text what = {0};
    if (arrow->loan == NO_LOAN)
        text_add(&what, "only CFs that it had");
    else
        describe_loan(&what, app, arrow);
    formula_draw(&words, text_string(&what), words.width, false);
    if (arrow->loan != NO_LOAN)
        draw_if_room(&words, plain(ROLE_MUTED), ", at %s",
                     numeral_grouped(story_loan(app->snapshot, arrow)->trial).text);
    pen->x += words.x;
    draw_if_room(pen, plain(is_doubted(app, agreement) ? ROLE_WARNING : ROLE_MUTED), "%s",
                 text_string(&seeds));
    text_free(&what);
    text_free(&seeds);
}

static void draw_arrow(const App *app, const Arrow *arrow, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const bool untaken = arrow->only_tested;
    const int names = min_int(2 * task_name_width(snapshot, 12) + 2, pen->width - 22);
    draw_ends(snapshot, arrow, pen->height > 1 ? pen->width - 22 : max_int(names, 12), pen);
    if (pen->height == 1)
        pen->x = max_int(pen->x, 1 + names + ARROW_WIDTH);
    const int left = pen->x;
    if (untaken && !draw_if_room(pen, plain(ROLE_MUTED), "tested, not taken")) {
        pen_move(pen, 3, 1);
        pen_text(pen, plain(ROLE_MUTED), "tested, not taken");
    }
    if (untaken)
        return;
    if (snapshot->measures_help) {
        Pen verdict = pen_within(
            pen, (Rect){left, 0, pen->height > 1 ? pen_room(pen) : VERDICT_WIDTH - 4, 1});
        draw_effect(app, arrow, &verdict);
        pen->x += VERDICT_WIDTH - 3;
    }
    if (pen->height > 1)
        pen_move(pen, 3, 1);
    draw_particulars(app, arrow, pen);
}

void arrows_draw(const App *app, const Pane *pane, const Cursor *cursor, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const int lines = lines_each(pane->inner);
    const int top = lines_above(snapshot, pane->inner);
    const int shown = min_int(arrows_shown(snapshot, pane->inner), snapshot->arrows.count);
    if (top)
        draw_if_room(pen, bold(ROLE_TEXT), " No task has saved or lost even %.0f%%.",
                     100 * NOTABLE_SAVING);
    for (int i = 0; i < shown; i++) {
        const Rect rect = {0, top + i * lines, pen->width, lines};
        Pen row = pen_within(pen, rect);
        pen_mark(pen, rect, cursor->first + i);
        draw_marker(&row, pane->active && cursor->first + i == cursor->index);
        draw_arrow(app, &snapshot->arrows.items[cursor->first + i], &row);
    }
    draw_scrollbar(pen, pane, cursor->first, shown, snapshot->arrows.count);
    pane_note(pen, pane, snapshot->measures_help ? "who helped whom" : "who gave to whom");
    if (snapshot->measures_help)
        pane_footnote(pen, pane, "%% of the mistakes made alone");
}
