/* All about one CF: what it computes, who values it, where it came from and which rules use it. */
#include <stdlib.h>

#include "base/must.h"
#include "base/utf8.h"
#include "learner/fragment/shape.h"
#include "screen/draw/tree.h"
#include "screen/tui/task/parts.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

enum { TABLE_ATTRIBUTES = 6, LISTED_ATTRIBUTES = 3, RULES_PER_TASK = 4 };

typedef struct {
    FragmentStore store;
    int fragment;
    Literal folded; /* it, with the sign that is shown */
    Literal shown;  /* and with some concepts unfolded */
    Literal next;   /* which Enter shows */
} State;

/* The distinct attributes that it reads, in order. */
static int list_attributes(const State *state, int attributes[MAX_LEAVES])
{
    const uint32_t *leaves = store_leaves(&state->store, state->fragment);
    int count = 0;
    for (int i = 0; i < state->store.fragments[state->fragment].leaves; i++)
        if (leaves[i] < MAX_ATTRIBUTES && (i == 0 || leaves[i] != leaves[i - 1]))
            attributes[count++] = (int)leaves[i];
    return count;
}

static void add_attributes(Text *out, Notation notation, const int *attributes, int count)
{
    for (int i = 0; i < count; i++) {
        text_add(out, i ? ", " : "");
        literal_print(out, notation, literal_of(attributes[i], false));
    }
}

static void draw_binary(Pen *pen, int value, int digits)
{
    for (int digit = TABLE_ATTRIBUTES - 1; digit >= 0; digit--)
        if (digit < digits)
            pen_char(pen, plain(ROLE_MUTED), (uint32_t)('0' + (value >> digit & 1)));
}

static bool holds_in_row(const FragmentStore *store, Literal literal, const int *attributes,
                         int count, int row)
{
    uint64_t instance[MAX_ATTRIBUTES / WORD_BITS] = {0};
    for (int i = count - 1; i >= 0; i--, row /= 2)
        if (row % 2)
            bits_set(instance, attributes[i]);
    return literal_holds(store, literal, instance);
}

/* The last attributes go across, so that the table stays a few lines high. */
static void draw_truth_table(Pen *pen, Notation notation, Literal literal, const int *attributes,
                             int count)
{
    const int across = min_int(count, LISTED_ATTRIBUTES);
    const int down = count - across;
    Text text = {0};
    add_attributes(&text, notation, attributes, down);
    text_add(&text, down ? " down; " : "");
    add_attributes(&text, notation, attributes + down, across);
    pen_heading(pen, "Truth table");
    pen_wrapf(pen, plain(ROLE_MUTED), "%s across", text_string(&text));
    text_free(&text);
    const int left = down ? down + 2 : 0;
    for (int column = 0; column < 1 << across; column++) {
        pen->x = left + column * (across + 2);
        draw_binary(pen, column, across);
    }
    for (int row = 0; row < 1 << down; row++) {
        pen_newline(pen);
        draw_binary(pen, row, down);
        for (int column = 0; column < 1 << across; column++) {
            const bool value =
                holds_in_row(notation.store, literal, attributes, count, row << across | column);
            pen->x = left + column * (across + 2) + across / 2;
            pen_char(pen, value ? bold(ROLE_GOOD) : plain(ROLE_TEXT), value ? '1' : '0');
        }
    }
}

static void draw_fitness(Pen *pen, const Snapshot *snapshot, const State *state)
{
    const int shared = store_find(&snapshot->pool.store, &state->store, state->fragment);
    pen_heading(pen, "Fitness in each task");
    for (int task = 0; task < snapshot->task_count; task++, pen_newline(pen)) {
        const SharedList *list = &snapshot->pool.lists[task];
        int rank = 0;
        while (rank < list->count && list->entries[rank].fragment != shared)
            rank++;
        draw_task_in(pen, snapshot, task, task_name_width(snapshot, 24) + 1, false);
        pen_bar(pen, plain(task_role(task)),
                rank < list->count ? list->entries[rank].fitness / list->entries[0].fitness : 0,
                12);
        if (rank == list->count)
            pen_text(pen, plain(ROLE_MUTED), " not listed");
        else
            pen_printf(pen, plain(ROLE_TEXT), " %s, number %d of %d",
                       numeral_fitness(list->entries[rank].fitness).text, rank + 1, list->count);
    }
}

/* Adds one of the two CFs that were joined to make this one. */
static void add_parent(Text *out, const App *app, const State *state, uint32_t operands)
{
    FragmentStore store;
    must(store_copy(&store, &state->store));
    const Fragment fragment = state->store.fragments[state->fragment];
    Literal parent = NO_LITERAL;
    for (int i = 0; i < fragment.arity; i++) {
        const Literal operand = store_operands(&state->store, state->fragment)[i];
        if (operands >> i & 1)
            parent =
                parent == NO_LITERAL ? operand : store_join(&store, fragment.op, parent, operand);
    }
    if (parent != NO_LITERAL)
        fragment_print(out, app_notation(app, &store), literal_fragment(parent));
    store_free(&store);
}

static void describe_listing(Text *out, const App *app, const State *state, const Listing *listing)
{
    const Origin *origin = &listing->origin;
    const bool joined = origin->kind == ORIGIN_BUILT || origin->kind == ORIGIN_MERGED;
    text_printf(out, "listed it. At %s it had ", numeral_grouped(origin->trial).text);
    if (origin->kind == ORIGIN_RECEIVED && origin->source == listing->task)
        text_add(out, "made it by sliding one of its own");
    else if (origin->kind == ORIGIN_FOUND)
        text_add(out, "found it by its own search");
    else if (origin->kind == ORIGIN_RECEIVED)
        text_printf(out, "received it from %s", task_name(app->snapshot, origin->source));
    else
        text_add(out, origin->kind == ORIGIN_MERGED ? "built it by merging" : "built it");
    if (joined && state->store.fragments[state->fragment].arity <= ORIGIN_OPERANDS) {
        text_add(out, origin->kind == ORIGIN_MERGED ? " " : " from ");
        add_parent(out, app, state, origin->first_parent);
        text_add(out, " and ");
        add_parent(out, app, state, ~origin->first_parent);
    }
}

static void draw_story(const App *app, Pen *pen, const State *state)
{
    const Snapshot *snapshot = app->snapshot;
    const Journal *journal = &snapshot->journal;
    const int id = store_find(&journal->store, &state->store, state->fragment);
    pen_heading(pen, "Its story");
    const int top = pen->y;
    for (int i = 0; i < journal->listing_count; i++) {
        if (journal->listings[i].fragment != id)
            continue;
        Text text = {0};
        describe_listing(&text, app, state, &journal->listings[i]);
        pen_printf(pen, plain(ROLE_MUTED), "trial %7s  ",
                   numeral_grouped(journal->listings[i].trial).text);
        draw_task_in(pen, snapshot, journal->listings[i].task, task_name_width(snapshot, 14) + 1,
                     false);
        pen_wrap(pen, plain(ROLE_TEXT), text_string(&text));
        text_free(&text);
    }
    if (pen->y == top)
        pen_wrap(pen, plain(ROLE_TEXT),
                 state->fragment < state->store.attributes
                     ? "It is an input attribute, in every list from the start."
                     : "No listing of it is remembered at this moment.");
    int64_t picks = 0;
    TaskSet targets = {{0}};
    for (int i = 0; i < journal->transfer_count; i++) {
        if (journal->transfers[i].fragment != id)
            continue;
        picks += journal->transfers[i].arrival.count;
        task_set_add(&targets, journal->transfers[i].target);
    }
    if (picks)
        pen_wrapf(pen, plain(ROLE_MUTED), "The log remembers %s transfer%s of it, to %d task%s.",
                  numeral_grouped(picks).text, plural(picks), task_set_count(targets),
                  plural(task_set_count(targets)));
}

static void draw_rules_of(const App *app, Pen *pen, const State *state, int task)
{
    const RuleBook *book = &app->snapshot->tasks[task].book;
    const int id =
        book->count ? store_find(&book->store, &state->store, state->fragment) : NO_FRAGMENT;
    const Rule **best = must_alloc((size_t)book->count + 1, sizeof(Rule *));
    int users = 0;
    for (int i = 0; i < book->count && id != NO_FRAGMENT; i++)
        if (id != NO_FRAGMENT && rule_uses(book, &book->rules[i], book->store.fragments[id].hash))
            best[users++] = &book->rules[i];
    const int shown = rulebook_pick_fittest(book, best, users, RULES_PER_TASK);
    draw_task(pen, app->snapshot, task);
    pen_wrapf(pen, plain(ROLE_MUTED), " %d of %s rules", users, numeral_grouped(book->count).text);
    for (int i = 0; i < shown; i++, pen_newline(pen)) {
        pen_printf(pen, plain(ROLE_MUTED), "  fitness %.2f  for %s if ",
                   (double)best[i]->stats.fitness, answer_name(app->snapshot, rule_class(best[i])));
        draw_condition(app, pen, book, best[i], pen_room(pen), false);
    }
    free(best);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const State *state = pane->state;
    const Notation notation = app_notation(app, &state->store);
    const Literal literal = state->shown;
    const bool plain_inputs = !store_reads_concepts(&state->store, state->fragment);
    int attributes[MAX_LEAVES];
    const int count = list_attributes(state, attributes);
    pane_note(pen, pane, "complexity %d", state->store.fragments[state->fragment].leaves);

    Text text = {0};
    literal_print(&text, without_parts(notation), literal);
    pen_wrap(pen, bold(ROLE_TEXT), text_string(&text));
    text_clear(&text);
    add_attributes(&text, notation, attributes, count);
    if (plain_inputs)
        pen_wrapf(pen, plain(ROLE_MUTED), "reads %d attribute%s: %s", count, plural(count),
                  text_string(&text));
    else if (state->next != state->shown)
        pen_wrap(pen, plain(ROLE_GOOD),
                 state->next != state->folded
                     ? "A named leaf stands for a whole formula. Enter unfolds it."
                     : "Enter folds its named leaves up again.");
    text_free(&text);
    pen_move(pen, 2, pen->y + 1);
    tree_draw_diagram(pen, notation, literal);
    if (has_images(app)) {
        pen_heading(pen, "The pixels that it reads");
        draw_cf_image(app, pen, &state->store, state->fragment);
    }
    draw_story(app, pen, state);
    draw_fitness(pen, app->snapshot, state);
    if (plain_inputs && count <= TABLE_ATTRIBUTES)
        draw_truth_table(pen, notation, literal, attributes, count);
    pen_heading(pen, "Rules that use it");
    for (int task = 0; task < app->snapshot->task_count; task++)
        draw_rules_of(app, pen, state, task);
}

static void show(State *state, Literal literal)
{
    enum { MOST_UNFOLDED_LEAVES = 100 };
    state->shown = literal;
    const Literal unfolded = concepts_unfold(&state->store, state->shown);
    must(!state->store.failed);
    const bool opened =
        unfolded != NO_LITERAL && unfolded != state->shown &&
        state->store.fragments[literal_fragment(state->shown)].leaves < MOST_UNFOLDED_LEAVES;
    state->next = opened ? unfolded : state->folded;
}

static bool act(App *app, Pane *pane, Action action)
{
    if (action == ACTION_RULES)
        rules_page_open_for_cf(app);
    if (action == ACTION_INSPECT)
        show(pane->state, ((State *)pane->state)->next);
    return action == ACTION_RULES || action == ACTION_INSPECT;
}

static void update(App *app, Pane *pane)
{
    const State *state = pane->state;
    app_choose_cf(app, &state->store, state->fragment);
    app->wanted_books = task_set_below(MAX_TASKS);
}

static void release(Pane *pane)
{
    store_free(&((State *)pane->state)->store);
}

static const View fragment_page = {
    .title = "Code fragment",
    .hints = "b its rules|arrows scroll",
    .about = "One code fragment, as a formula and as a tree. ! is NOT, & is AND, ^ is XOR and | is "
             "OR. Its complexity is its number of leaves. A rule may use it as shown or negated, "
             "so the two count as one CF.\n\nThe story tells how each task first came to list it: "
             "by building it from two smaller CFs, or by receiving it.",
    .state_size = sizeof(State),
    .scrolls = true,
    .draw = draw,
    .act = act,
    .update = update,
    .close = release,
};

void fragment_page_open_signed(App *app, const FragmentStore *store, Literal literal)
{
    /* Copied first, since opening may close the page that owns the store. */
    State state;
    must(store_init(&state.store, store->attributes));
    state.fragment = store_import(&state.store, store, literal_fragment(literal));
    must(!state.store.failed);
    state.folded = literal_of(state.fragment, literal_negated(literal));
    show(&state, state.folded);
    *(State *)app_open(app, &fragment_page) = state;
}

void fragment_page_open(App *app, const FragmentStore *store, int fragment)
{
    fragment_page_open_signed(app, store, fragment_readable(store, fragment));
}
