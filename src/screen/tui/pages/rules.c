/* The rule browser: one task's population, sorted and searched. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "base/must.h"
#include "learner/fragment/ternary.h"
#include "screen/draw/tree.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

typedef enum {
    BY_FITNESS,
    BY_NUMEROSITY,
    BY_GENERALITY,
    BY_EXPERIENCE,
    BY_PREDICTION,
    BY_ERROR,
    ORDERS
} Ordering;

enum { DETAIL_HEIGHT = 5 };

typedef struct {
    int rule;
    double key;
    uint64_t meaning; /* of its condition and class */
} Row;

typedef struct {
    Cursor cursor;
    Ordering ordering;
    char search[256];
    Row *rows;
    int count, capacity;
    int snapshot, task; /* that the rows were made for */
    uint64_t cf;        /* the hash of the CF that they must use, or 0 */
    int mirror_images;  /* left out */
} State;

static double sort_key(const Rule *rule, Ordering ordering)
{
    const double keys[ORDERS] = {rule->stats.fitness,    rule->stats.numerosity,
                                 rule->generality,       rule->stats.experience,
                                 rule->stats.prediction, -rule->stats.error};
    return keys[ordering];
}

static int by_key(const void *left, const void *right)
{
    const Row *a = left;
    const Row *b = right;
    return a->key != b->key ? compare_numbers(b->key, a->key) : a->rule - b->rule;
}

static int32_t next_visible(Letters *letters)
{
    int32_t code = letters_next(letters);
    while (code == ' ')
        code = letters_next(letters);
    return code;
}

/* Spaces and case do not count, and D1 does not find D10. */
static bool starts_with(Letters text, const char *wanted)
{
    Letters search = {.rest = wanted};
    int32_t last = 0;
    for (int32_t code = next_visible(&search); code; code = next_visible(&search)) {
        if (next_visible(&text) != code)
            return false;
        last = code;
    }
    return !is_digit(last) || !is_digit(letters_next(&text));
}

static bool mentions(const char *text, const char *wanted)
{
    Letters letters = {.rest = text};
    while (!starts_with(letters, wanted))
        if (!letters_next(&letters))
            return false;
    return true;
}

static int by_meaning(const void *left, const void *right)
{
    const Row *a = left;
    const Row *b = right;
    return a->meaning != b->meaning ? (a->meaning > b->meaning) - (a->meaning < b->meaning)
                                    : by_key(a, b);
}

/* Of rules that say the same, only the first in order is listed. */
static void drop_mirror_images(State *state)
{
    qsort(state->rows, (size_t)state->count, sizeof *state->rows, by_meaning);
    int kept = 0;
    for (int i = 0; i < state->count; i++)
        if (kept == 0 || state->rows[kept - 1].meaning != state->rows[i].meaning)
            state->rows[kept++] = state->rows[i];
    state->mirror_images = state->count - kept;
    state->count = kept;
}

static void make_rows(const App *app, State *state, const RuleBook *book)
{
    if (state->snapshot == app->snapshots && state->task == app->subject.task)
        return;
    state->snapshot = app->snapshots;
    state->task = app->subject.task;
    state->count = 0;
    must(RESERVE(state->rows, state->capacity, book->count + 1));
    Text text = {0};
    for (int i = 0; i < book->count; i++) {
        const Rule *rule = &book->rules[i];
        text_clear(&text);
        if (*state->search)
            conjunction_print(&text, app_notation(app, &book->store), rule->condition);
        if ((!*state->search || mentions(text_string(&text), state->search)) &&
            (!state->cf || rule_uses(book, rule, state->cf)))
            state->rows[state->count++] =
                (Row){i, sort_key(rule, state->ordering), rulebook_meaning(book, rule)};
    }
    text_free(&text);
    drop_mirror_images(state);
    qsort(state->rows, (size_t)state->count, sizeof *state->rows, by_key);
}

static Numeral numeral_ternary(const RuleBook *book, const Rule *rule)
{
    const TernaryCount ternary =
        conjunction_ternary_count(&book->store, rule->condition.literals, rule->condition.length);
    Numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, ternary.count < 1e6 ? "%.0f" : "%.0e",
             ternary.count);
    return ternary.exact ? numeral : (Numeral){"many"};
}

static void draw_headings(Pen *pen, Ordering ordering)
{
    static const struct {
        const char *text;
        Ordering ordering;
    } headings[] = {
        {" act", ORDERS},          {" pred", BY_PREDICTION}, {"  err", BY_ERROR},
        {"    fit", BY_FITNESS},   {"  num", BY_NUMEROSITY}, {"   exp", BY_EXPERIENCE},
        {"   gen", BY_GENERALITY}, {" ternary", ORDERS},
    };
    for (int i = 0; i < COUNT_OF(headings); i++)
        pen_text(pen, headings[i].ordering == ordering ? bold(ROLE_ACCENT) : plain(ROLE_MUTED),
                 headings[i].text);
    pen_text(pen, plain(ROLE_MUTED), " condition");
    pen_newline(pen);
}

static void draw_row(const App *app, Pen *pen, const RuleBook *book, const Rule *rule,
                     bool selected)
{
    const RuleStats *stats = &rule->stats;
    draw_marker(pen, selected);
    pen_printf(pen, plain(ROLE_TEXT), "%3d %4.0f %4.0f %6.3f %4d %5s %4.1f%% %7s ", rule->action,
               (double)stats->prediction, (double)stats->error, (double)stats->fitness,
               stats->numerosity, numeral_short(stats->experience).text,
               100 * (double)rule->generality * (rule->generality < 0.999F ? 1 : 0.999),
               numeral_ternary(book, rule).text);
    draw_condition(app, pen, book, rule, pen_room(pen) - 1, selected);
}

static void draw_detail(const App *app, Pen *pen, const RuleBook *book, const Rule *rule)
{
    const Parameters parameters = scenario_parameters(app->snapshot->scenario, app->subject.task);
    const char *verdict = rule->stats.experience < parameters.theta_nominate
                              ? "It is too young to judge"
                          : rule->stats.error < parameters.epsilon_0 ? "It is accurate"
                                                                     : "It is often wrong";
    Text text = {0};
    conjunction_print(&text, app_notation(app, &book->store), rule->condition);
    pen_repeat(pen, plain(ROLE_BORDER), U'─', pen->width);
    pen_newline(pen);
    pen_wrapf(pen, bold(ROLE_TEXT), "If %s, the class is %d.", text_string(&text),
              rule_class(rule));
    pen_wrapf(
        pen, plain(ROLE_MUTED),
        "It expects %.0f of 1000 for answering %d. %s. It has matched %.1f%% of instances, and "
        "stands for %s of plain XCS's ternary rules.",
        (double)rule->stats.prediction, rule->action, verdict, 100 * (double)rule->generality,
        numeral_ternary(book, rule).text);
    text_free(&text);
}

static int rows_shown(const Pane *pane)
{
    return pane->inner.height - 2 - (pane->inner.height > 2 * DETAIL_HEIGHT ? DETAIL_HEIGHT : 0);
}

static void update(App *app, Pane *pane)
{
    State *state = pane->state;
    app_want_rules(app, app->subject.task);
    make_rows(app, state, &app->snapshot->tasks[app->subject.task].book);
    cursor_fit(&state->cursor, state->count, rows_shown(pane));
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    static const char *const orderings[ORDERS] = {"fitness",    "numerosity", "generality",
                                                  "experience", "prediction", "error"};
    const State *state = pane->state;
    const RuleBook *book = &app->snapshot->tasks[app->subject.task].book;
    const int visible = rows_shown(pane);
    const int detail_height = pen->height - 2 - visible;
    pen->x = 1;
    draw_task(pen, app->snapshot, app->subject.task);
    pen_printf(pen, plain(ROLE_MUTED), "  %s rules by %s", numeral_grouped(state->count).text,
               orderings[state->ordering]);
    if (*state->search)
        pen_printf(pen, plain(ROLE_WARNING), " with '%s'", state->search);
    if (state->cf) {
        pen_text(pen, plain(ROLE_WARNING), " that use ");
        fragment_draw(pen, app_notation(app, &app->subject.store), app->subject.cf, pen_room(pen),
                      false);
    }
    if (state->mirror_images)
        pane_note(pen, pane, "%s more say the same by the other action",
                  numeral_grouped(state->mirror_images).text);
    pen_newline(pen);
    draw_headings(pen, state->ordering);
    for (int i = state->cursor.first; i < min_int(state->count, state->cursor.first + visible);
         i++, pen_newline(pen)) {
        draw_row(app, pen, book, &book->rules[state->rows[i].rule], i == state->cursor.index);
        pen_mark(pen, (Rect){0, pen->y, pen->width, 1}, i);
    }
    Pen detail =
        pen_within(pen, (Rect){1, pen->height - detail_height, pen->width - 2, detail_height});
    if (state->count)
        draw_detail(app, &detail, book, &book->rules[state->rows[state->cursor.index].rule]);
    else
        draw_placeholder(pen, *state->search || state->cf
                                  ? "No rule of this task has that. Press / to search again."
                                  : "No rules yet.");
    draw_scrollbar(pen, pane, state->cursor.first, visible, state->count);
}

static bool search(App *app, Prompt *prompt, const char *text)
{
    (void)prompt;
    State *state = app_active(app)->state;
    snprintf(state->search, sizeof state->search, "%s", text);
    state->cf = 0;
    state->cursor = (Cursor){0};
    state->snapshot = 0;
    return true;
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    if (sideways(action) || tabbed(action)) {
        app_cycle_task(app, sideways(action) + tabbed(action));
        state->cursor = (Cursor){0};
    } else if (action == ACTION_VARY) {
        state->ordering = (state->ordering + 1) % ORDERS;
        state->cursor = (Cursor){0};
        state->snapshot = 0;
    } else if (action == ACTION_SEARCH) {
        prompt_open(&app->prompt,
                    (Prompt){.submit = search,
                             .title = "Search the conditions",
                             .advice = "Such as D0 ^ D1. An empty line shows all rules again."},
                    state->search);
    } else {
        return cursor_act(&state->cursor, action, state->count,
                          pane->frame.height - 4 - DETAIL_HEIGHT);
    }
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    return cursor_pick(&((State *)pane->state)->cursor, item);
}

static void release(Pane *pane)
{
    free(((State *)pane->state)->rows);
}

const View rules_page = {
    .title = "Rules",
    .hints = "←→ task|f sort|/ search",
    .about =
        "A rule says: if my condition holds and you give my action as the answer, expect this "
        "reward. A right answer earns 1000 and a wrong one 0, so a rule that surely predicts 0 is "
        "as useful as one that surely predicts 1000.\n\n"
        "act is the action, pred the prediction, and err how far off that usually is. fit is the "
        "fitness, which rewards being more accurate than rivals. num counts copies of the rule, "
        "exp its updates, and gen the share of instances that it matches. ternary is how many "
        "rules of plain XCS, such as 1#0, it would take to say the same (the paper's Figure 6).",
    .state_size = sizeof(State),
    .draw = draw,
    .act = act,
    .pick = pick,
    .update = update,
    .close = release,
};

void rules_page_open_for_cf(App *app)
{
    const uint64_t cf = app->subject.store.fragments[app->subject.cf].hash;
    ((State *)app_open(app, &rules_page))->cf = cf;
}
