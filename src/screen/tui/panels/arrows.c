#include "screen/tui/panels/arrows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/utf8.h"
#include "screen/draw/tree.h"
#include "screen/tui/story.h"
#include "screen/tui/views.h"

/* An entry takes two lines, or on a wide panel one of three columns. */
enum {
    ONE_LINE_WIDTH = 76,
    LOW_PANEL = 8,
    LONGEST_CF = 60,
    ARROW_WIDTH = 5,
    EFFECT_WIDTH = 21,
    LONGEST_NAME = 12
};

#define ROUNDS_TO_NOTHING 0.005

static int lines_each(Rect area)
{
    return area.width >= ONE_LINE_WIDTH + (area.height < LOW_PANEL ? 0 : EFFECT_WIDTH) ? 1 : 2;
}

static bool is_uneventful(const Snapshot *snapshot)
{
    for (int task = 0; task < snapshot->task_count; task++)
        if (fabs(view_saving(&snapshot->tasks[task])) >= NOTABLE_SAVING)
            return false;
    return true;
}

/* A line says that no task has gained or lost much, or what the first arrows add up to. */
static int lines_above(const Snapshot *snapshot, const Entries *entries, Rect area)
{
    return snapshot->measures_help && area.height > 2 * lines_each(area) &&
           (entries->chosen > 1 || is_uneventful(snapshot));
}

static int entries_shown(const Snapshot *snapshot, const Entries *entries, Rect area)
{
    return max_int(1, (area.height - lines_above(snapshot, entries, area)) / lines_each(area));
}

static void add(Entries *entries, Entry entry)
{
    must(RESERVE(entries->items, entries->capacity, entries->count + 1));
    entries->items[entries->count++] = entry;
}

typedef enum { INTO_CHOSEN, INTO_OTHERS, TINY } Group;

static void add_arrows(Entries *entries, const App *app, Group group)
{
    for (int i = 0; i < app->snapshot->arrows.count; i++) {
        const Arrow *arrow = &app->snapshot->arrows.items[i];
        if (group == (fabs(arrow->saved) < ROUNDS_TO_NOTHING ? TINY
                      : arrow->target == app->subject.task   ? INTO_CHOSEN
                                                             : INTO_OTHERS))
            add(entries, (Entry){arrow, NULL, arrow->target, arrow->source, 1});
    }
}

/* A hint always has an entry of its own, and the other sources of a task have one together. */
static void add_untaken(Entries *entries, const Snapshot *snapshot, bool of_the_helped)
{
    for (int task = 0; task < snapshot->task_count; task++) {
        const TaskView *view = &snapshot->tasks[task];
        if (view->untaken_hint && !of_the_helped)
            add(entries, (Entry){.target = task, .source = SOURCE_HINT, .sources = 1});
        if (view->untaken && of_the_helped == (story_help(snapshot, task) != NULL))
            add(entries,
                (Entry){.target = task, .source = view->last_untaken, .sources = view->untaken});
    }
}

void arrows_update(App *app, const Pane *pane, Entries *entries)
{
    const Snapshot *snapshot = app->snapshot;
    entries->count = 0;
    add_arrows(entries, app, INTO_CHOSEN);
    entries->chosen = entries->count;
    add_arrows(entries, app, INTO_OTHERS);
    for (int task = 0; task < snapshot->task_count; task++) {
        const Listing *find = story_find(snapshot, task);
        if (find)
            add(entries, (Entry){.find = find, .target = task});
    }
    add_untaken(entries, snapshot, false);
    add_arrows(entries, app, TINY);
    add_untaken(entries, snapshot, true);
    if (!pane->active)
        entries->cursor = (Cursor){0};
    cursor_fit(&entries->cursor, entries->count, entries_shown(snapshot, entries, pane->inner));
    const Entry *entry =
        pane->active && entries->count ? &entries->items[entries->cursor.index] : NULL;
    if (entry && entry->find)
        app_choose_cf(app, &snapshot->journal.store, entry->find->fragment);
    else if (entry && entry->arrow && entry->arrow->loan != NO_LOAN)
        app_choose_cf(app, &snapshot->journal.help.store,
                      story_loan(snapshot, entry->arrow)->fragment);
}

/* Counting the seed on the screen. */
static int agreeing(const App *app, const Arrow *arrow)
{
    return 1 + other_seeds_agreeing(&app->seeds, app->snapshot->trial, arrow->source, arrow->target,
                                    arrow->saved);
}

static bool is_doubted(const App *app, const Arrow *arrow)
{
    return 4 * agreeing(app, arrow) < 3 * (app->seeds.count + 1);
}

static Style style_of(const Snapshot *snapshot, const Arrow *arrow, Role otherwise)
{
    return arrow && snapshot->measures_help && fabs(arrow->saved) >= NOTABLE_SAVING
               ? bold(arrow->saved > 0 ? ROLE_GOOD : ROLE_BAD)
               : plain(otherwise);
}

/* The two names take at most `width` columns. */
static void draw_ends(const Snapshot *snapshot, const Entry *entry, int width, Pen *pen)
{
    const int target = utf8_width(task_name(snapshot, entry->target));
    const int left = pen->x;
    if (entry->source == NO_TASK)
        pen_text(pen, plain(ROLE_MUTED), "luck");
    else if (entry->sources > 1)
        pen_printf(pen, plain(ROLE_MUTED), "%d others", entry->sources);
    else
        draw_task_in(pen, snapshot, entry->source,
                     clamp_int(utf8_width(task_name(snapshot, entry->source)), 1,
                               max_int(width / 2, width - target)),
                     false);
    const int used = pen->x - left;
    const Style style = style_of(snapshot, entry->arrow, ROLE_MUTED);
    pen_text(pen, style, !entry->arrow ? " ··▶ " : style.flags ? " ━━▶ " : " ──▶ ");
    draw_task_in(pen, snapshot, entry->target, clamp_int(width - used, 1, target), false);
}

/* Rounded so that the arrows into a task add up to what it saved. */
static long percent_of(const Snapshot *snapshot, const Arrow *arrow)
{
    double before = 0;
    for (const Arrow *each = snapshot->arrows.items; each < arrow; each++)
        before += each->target == arrow->target ? each->saved : 0;
    return labs(lround(100 * (before + arrow->saved)) - lround(100 * before));
}

static void draw_effect(const App *app, const Arrow *arrow, Pen *pen)
{
    const long percent = percent_of(app->snapshot, arrow);
    const bool lucky = is_doubted(app, arrow);
    const Style style = style_of(app->snapshot, lucky ? NULL : arrow, ROLE_TEXT);
    if (arrow->saved >= 0 || !percent)
        draw_if_room(pen, style, "saved %ld%%", percent);
    else if (!draw_if_room(pen, style, "cost %ld%% more", percent))
        draw_if_room(pen, style, "cost %ld%%", percent);
    if (lucky && percent && !draw_if_room(pen, plain(ROLE_WARNING), ", maybe by luck"))
        draw_if_room(pen, plain(ROLE_WARNING), ", luck?");
}

static void draw_cf(const App *app, int task, const FragmentStore *store, int fragment, Pen *pen)
{
    fragment_draw(pen, without_parts(app_task_notation(app, task, store)), fragment, pen_room(pen),
                  false);
}

static bool is_long(const App *app, int task, const FragmentStore *store, int fragment)
{
    Text text = {0};
    fragment_print(&text, without_parts(app_task_notation(app, task, store)), fragment);
    const bool is = utf8_width(text_string(&text)) > LONGEST_CF;
    text_free(&text);
    return is;
}

static void draw_trial(int trial, Pen *pen)
{
    draw_if_room(pen, plain(ROLE_MUTED), ", at %s", numeral_grouped(trial).text);
}

static void draw_loan(const App *app, const Arrow *arrow, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const FragmentStore *store = &snapshot->journal.help.store;
    if (!story_passed_a_cf(snapshot, arrow)) {
        pen_cut(pen, plain(ROLE_TEXT), "nothing new", pen_room(pen));
        return;
    }
    const Loan *loan = story_loan(snapshot, arrow);
    const uint32_t answer =
        arrow->source < snapshot->task_count ? snapshot->pool.lists[arrow->source].leaf : 0;
    if (answer && *store_leaves(store, loan->fragment) == answer &&
        store_is_leaf(store, loan->fragment)) {
        pen_cut(pen, plain(ROLE_TEXT), "its own answer", pen_room(pen));
    } else if (loan->giver != arrow->source) {
        pen_cut(pen, plain(ROLE_TEXT), task_name(snapshot, loan->giver),
                pen_room(pen) - (int)strlen(" relayed it"));
        if (!draw_if_room(pen, plain(ROLE_TEXT), " only relayed it"))
            draw_if_room(pen, plain(ROLE_TEXT), " relayed it");
    } else if (is_long(app, arrow->target, store, loan->fragment)) {
        pen_cut(pen, plain(ROLE_TEXT),
                loan->kind == CANDIDATE_PART ? "part of its answer" : "a long formula",
                pen_room(pen));
    } else {
        pen_text(pen, plain(ROLE_TEXT),
                 loan->kind == CANDIDATE_SHAPE  ? "a shape: "
                 : loan->kind == CANDIDATE_TERM ? "a term: "
                                                : "");
        draw_cf(app, arrow->target, store, loan->fragment, pen);
    }
}

static void add_agreement(Text *out, const App *app, const Arrow *arrow)
{
    if (app->seeds.count && app->snapshot->measures_help)
        text_printf(out, "; %s in %d/%d seeds",
                    fabs(arrow->saved) < NEXT_TO_NOTHING ? "small"
                    : arrow->saved > 0                   ? "helps"
                                                         : "harms",
                    agreeing(app, arrow), app->seeds.count + 1);
}

void arrow_draw_briefly(const App *app, const Arrow *arrow, Pen *pen)
{
    Text seeds = {0};
    add_agreement(&seeds, app, arrow);
    pen_text(pen, plain(ROLE_TEXT), " ");
    draw_ends(app->snapshot, &(Entry){arrow, NULL, arrow->target, arrow->source, 1}, pen->width / 2,
              pen);
    pen->x++;
    draw_effect(app, arrow, pen);
    draw_if_room(pen, plain(ROLE_MUTED), "%s", text_string(&seeds));
    pen_newline(pen);
    text_free(&seeds);
}

static void draw_particulars(const App *app, const Arrow *arrow, Pen *pen)
{
    Text seeds = {0};
    add_agreement(&seeds, app, arrow);
    Pen words = pen_within(pen, (Rect){pen->x, pen->y, pen_room(pen) - (int)seeds.length, 1});
    draw_loan(app, arrow, &words);
    if (story_passed_a_cf(app->snapshot, arrow))
        draw_trial(story_loan(app->snapshot, arrow)->trial, &words);
    pen->x += clamp_int(words.x, 0, words.width);
    draw_if_room(pen, plain(is_doubted(app, arrow) ? ROLE_WARNING : ROLE_MUTED), "%s",
                 text_string(&seeds));
    text_free(&seeds);
}

static void draw_entry(const App *app, const Entry *entry, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const bool wide = pen->height == 1;
    const int names = wide ? max_int(2 * task_name_width(snapshot, LONGEST_NAME), 14)
                           : pen->width - ARROW_WIDTH - (int)sizeof "  saved 100%";
    if (entry->find) {
        pen_text(pen, bold(ROLE_TEXT), "● ");
        draw_task_in(pen, snapshot, entry->target,
                     min_int(names - 2, utf8_width(task_name(snapshot, entry->target))), false);
    } else {
        draw_ends(snapshot, entry, names, pen);
    }
    pen->x = wide ? names + ARROW_WIDTH + 3 : pen->x + (entry->find ? 1 : 2);
    Pen effect = pen_within(pen, (Rect){pen->x, 0, wide ? EFFECT_WIDTH : pen_room(pen), 1});
    pen_move(pen, wide ? pen->x + EFFECT_WIDTH + 1 : 2, !wide);
    if (entry->find) {
        draw_if_room(&effect, plain(ROLE_TEXT), "built by itself");
        draw_cf(app, entry->target, &snapshot->journal.store, entry->find->fragment, pen);
        draw_trial(entry->find->origin.trial / snapshot->epoch * snapshot->epoch, pen);
    } else if (!entry->arrow) {
        pen_text(wide ? &effect : pen, plain(ROLE_MUTED), "tested, not taken");
    } else {
        if (snapshot->measures_help)
            draw_effect(app, entry->arrow, &effect);
        draw_particulars(app, entry->arrow, pen);
    }
}

void arrows_draw(const App *app, const Pane *pane, const Entries *entries, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const Cursor *cursor = &entries->cursor;
    const int lines = lines_each(pane->inner);
    const int top = lines_above(snapshot, entries, pane->inner);
    const int shown = min_int(entries_shown(snapshot, entries, pane->inner), entries->count);
    const int below = entries->count - cursor->first - shown;
    const double whole = view_saving(&snapshot->tasks[app->subject.task]);
    if (top && is_uneventful(snapshot))
        draw_if_room(pen, bold(ROLE_TEXT), " No task has saved or lost even %.0f%%.",
                     100 * NOTABLE_SAVING);
    else if (top)
        draw_if_room(pen, bold(ROLE_TEXT), " %s %s %ld%% in all, from %d sources.",
                     task_name(snapshot, app->subject.task), whole < 0 ? "lost" : "saved",
                     lround(100 * fabs(whole)), entries->chosen);
    for (int i = cursor->first; i < cursor->first + shown; i++) {
        const Rect rect = {0, top + (i - cursor->first) * lines, pen->width, lines};
        Pen row = pen_within(pen, rect);
        pen_mark(pen, rect, i);
        draw_marker(&row, pane->active && i == cursor->index);
        draw_entry(app, &entries->items[i], &row);
    }
    draw_scrollbar(pen, pane, cursor->first, shown, entries->count);
    pane_note(pen, pane, snapshot->measures_help ? "who helped whom" : "who gave to whom");
    if (snapshot->measures_help && snapshot->arrows.count)
        pane_footnote(pen, pane, "%% of the mistakes made alone");
    Pen border = pen_on(pen->canvas, pane->frame);
    pen_move(&border, 1, border.height - 1);
    if (below > 0)
        pen_printf(&border, plain(ROLE_ACCENT), " ↓%d more ", below);
}

/* The loan's own transfer if the journal has it, or else the latest from its giver. */
static void inspect_loan(App *app, const Arrow *arrow)
{
    const Journal *journal = &app->snapshot->journal;
    const Loan *loan = story_loan(app->snapshot, arrow);
    const int fragment = store_find(&journal->store, &journal->help.store, loan->fragment);
    const Transfer *best = NULL;
    for (int i = 0; i < journal->transfer_count; i++) {
        const Transfer *each = &journal->transfers[i];
        if (each->target == arrow->target && each->arrival.offer.source == loan->giver &&
            (!best || each->fragment == fragment))
            best = each;
    }
    if (best)
        transfer_page_open(app, best);
    else
        fragment_page_open(app, &journal->help.store, loan->fragment);
}

bool arrows_act(App *app, const Pane *pane, Entries *entries, Action action)
{
    const Entry *entry = &entries->items[entries->cursor.index];
    if (action != ACTION_INSPECT)
        return cursor_act(&entries->cursor, action, entries->count,
                          entries_shown(app->snapshot, entries, pane->inner));
    if (entry->find)
        fragment_page_open(app, &app->snapshot->journal.store, entry->find->fragment);
    else if (entry->arrow && entry->arrow->loan != NO_LOAN)
        inspect_loan(app, entry->arrow);
    else
        app_tell(app, entry->arrow
                          ? "Blind picks brought it only CFs that it had, but more often."
                          : "Nothing from there explained its mistakes better than what it had.");
    return true;
}
