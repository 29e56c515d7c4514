/* One task: what its problem is, what it has learned, and where that is wrong. */
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "report/explain/column_bins.h"
#include "screen/draw/tree.h"
#include "screen/tui/task/parts.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

enum { TWO_COLUMN_WIDTH = 104, ANSWER_LINES = 3, LEAST_MAP_HEIGHT = 9 };

/* The last two are for data, where an example is the next row. */
typedef enum {
    BUTTON_EXPERIMENT,
    BUTTON_EXAMPLE,
    BUTTON_ANSWER,
    BUTTON_ACROSS,
    BUTTON_UP,
    BUTTONS
} Button;

typedef struct {
    int task; /* that the rest is for, or NO_TASK */
    int item; /* a Button, or ITEM_INPUT + an input */
    Instance example;
    int row;           /* of the training rows, that the example is */
    int attributes[2]; /* of the columns that the map shows */
} State;

/* The first from that one on that the tasks were taught, and that has the label, if one is asked
 * for. */
static void choose_row(State *state, const Setup *setup, int from, bool of_its_class)
{
    const Split *split = setup_task_split(setup, state->task);
    const EncodedRows *train = &split->train;
    bool *withheld = split_withhold(split, setup->examples);
    must(withheld != NULL);
    for (int i = 0; i <= train->count; i++) {
        state->row = (from + i) % train->count;
        const int8_t label = encoded_labels(train, state->row)[state->task];
        if (!withheld[state->row] && (of_its_class ? label == 1 : label != NO_LABEL))
            break;
    }
    free(withheld);
    memcpy(state->example.bits, encoded_row(train, state->row),
           (size_t)train->words * sizeof(uint64_t));
}

static void next_column(State *state, const Split *split, int axis)
{
    const Encoding *encoding = &split->encoding;
    for (int turn = 0; turn < 2; turn++) {
        const ColumnBins bins = column_bins(split, state->attributes[axis]);
        state->attributes[axis] = (bins.first + bins.tests) % encoding->count;
        if (encoding->tests[state->attributes[0]].column !=
            encoding->tests[state->attributes[1]].column)
            break;
    }
}

/* The first two that its best CFs read, and a row of its own class. */
static void begin_with_data(State *state, const Snapshot *snapshot)
{
    const Split *split = setup_task_split(&snapshot->setup, state->task);
    const Test *tests = split->encoding.tests;
    const SharedList *list = &snapshot->pool.lists[state->task];
    int found = 0;
    for (int i = 0; i < list->count && found < 2; i++) {
        const int cf = list->entries[i].fragment;
        for (int leaf = 0; leaf < snapshot->pool.store.fragments[cf].leaves && found < 2; leaf++) {
            state->attributes[found] = (int)store_leaves(&snapshot->pool.store, cf)[leaf];
            found += found == 0 ||
                     tests[state->attributes[0]].column != tests[state->attributes[1]].column;
        }
    }
    if (found < 2)
        next_column(state, split, 1);
    choose_row(state, &snapshot->setup, 0, true);
}

static void follow_subject(State *state, const App *app)
{
    if (state->task == app->subject.task)
        return;
    *state = (State){.task = app->subject.task,
                     .example = instance_confined(
                         instance_at_random(task_name(app->snapshot, app->subject.task)),
                         app->snapshot->setup.formula_names)};
    if (app->snapshot->setup.split)
        begin_with_data(state, app->snapshot);
}

static void draw_title(const Exhibit *exhibit, Pen *pen)
{
    draw_task(pen, exhibit->app->snapshot, exhibit->task);
    pen->x += 2;
    Text text = {0};
    if (exhibit->defined && exhibit->problem.kind == PROBLEM_FORMULA) {
        if (exhibit->spec.output)
            text_printf(&text, exhibit->spec.table ? "output %d of the table" : "bit %d of ",
                        exhibit->spec.output - !exhibit->spec.table);
        text_add(&text, exhibit->spec.table ? "" : exhibit->spec.formula);
    }
    formula_draw(pen, text.length ? text_string(&text) : problem_sentence(exhibit), pen_room(pen),
                 false);
    text_free(&text);
    pen_newline(pen);
}

static void draw_finds(const Snapshot *snapshot, const Assessment *own, const Assessment *twin,
                       int task, Pen *pen)
{
    pen_printf(pen, bold(ROLE_TEXT), " %d of %d", own->outcomes[task][1][1],
               own->outcomes[task][1][0] + own->outcomes[task][1][1]);
    if (twin->rows)
        pen_printf(pen, bold(ROLE_TEXT), "; %s, %d", twin_name(snapshot),
                   twin->outcomes[task][1][1]);
    pen_wrap(pen, bold(ROLE_TEXT), ".");
}

static void draw_held_out(const Exhibit *exhibit, Pen *pen)
{
    const Snapshot *snapshot = exhibit->app->snapshot;
    const ReadoutFinding *fitted = exhibit->app->readout;
    const int task = exhibit->task;
    if (!snapshot->setup.split || !snapshot->setup.split->test.count ||
        snapshot->tasks[task].trials == 0)
        return;
    pen_text(pen, bold(ROLE_TEXT), "Held-out rows of its class: the bred rules find");
    draw_finds(snapshot, &snapshot->by_rules[0], &snapshot->by_rules[1], task, pen);
    if (!fitted)
        return;
    if (fitted->trial != snapshot->trial)
        pen_printf(pen, plain(ROLE_WARNING), "At %s: ", numeral_short(fitted->trial).text);
    pen_text(pen, bold(ROLE_TEXT), "The read-out finds");
    draw_finds(snapshot, &fitted->held_out, &fitted->twin, task, pen);
}

static int map_height(int page_height)
{
    return max_int(LEAST_MAP_HEIGHT, page_height / 2);
}

static void draw_problem(Exhibit *exhibit, const State *state, Pen *pen)
{
    const Split *split = setup_task_split(exhibit->vote.setup, exhibit->task);
    const int height = map_height(pen->height);
    if (exhibit->defined) {
        draw_worked_example(exhibit, pen, state->item - ITEM_INPUT);
        pen->y += pen->height > 2 * LEAST_MAP_HEIGHT;
        draw_maps(exhibit, pen, height);
    } else if (split) {
        const int8_t label = encoded_labels(&split->train, state->row)[state->task];
        exhibit->truth = label == NO_LABEL ? -1 : label == 1;
        pen_printf(pen, plain(ROLE_TEXT), "Training row %d ◆ %s.  ", state->row + 1,
                   exhibit->truth < 0 ? "has no label"
                   : exhibit->truth   ? "is of the class"
                                      : "is not of the class");
        draw_verdict(exhibit, pen);
        pen_newline(pen);
        draw_held_out(exhibit, pen);
        if (has_images(exhibit->app))
            draw_images(exhibit, pen, state->row);
        else
            draw_rows_map(exhibit, pen, height + 2, state->attributes, state->row);
    }
}

static void draw_details(const Exhibit *exhibit, Pen *pen)
{
    const bool side_by_side = pen->width >= TWO_COLUMN_WIDTH;
    const int width = side_by_side ? pen->width / 2 - 2 : pen->width;
    const int top = pen->y + 1;
    Pen left = pen_within(pen, (Rect){0, top, width, MAX_LEAVES});
    draw_diagnosis(exhibit->app, exhibit->task, &left);
    draw_answer_tree(exhibit->app, exhibit->task, &left);
    const Rect rest = {pen->width - width, side_by_side ? top : top + left.y + 1, width,
                       MAX_LEAVES};
    Pen right = pen_within(pen, rest);
    draw_vote(exhibit, &right);
    pen->bottom = max_int(top + left.y, rest.y + right.y);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    static const char *const for_bits[] = {"Did the others help?", "Counterexample", "The answer",
                                           NULL};
    static const char *const for_data[] = {
        "Did the others help?", "Next row", "The answer", "Column →", "Column ↑", NULL};
    const State *state = pane->state;
    Exhibit exhibit;
    if (!exhibit_open(&exhibit, app, state->task, &state->example))
        return;
    draw_title(&exhibit, pen);
    draw_buttons(pen, app->snapshot->setup.split ? for_data : for_bits, state->item);
    draw_problem(&exhibit, state, pen);
    pen->y += pen->height > 2 * LEAST_MAP_HEIGHT + ANSWER_LINES;
    pen_text(pen, bold(ROLE_ACCENT), "Its answer");
    Pen answer = pen_within(pen, (Rect){pen->x + 2, pen->y, pen_room(pen) - 2, 2 * ANSWER_LINES});
    draw_answer(app, state->task, &answer, ANSWER_LINES);
    pen_move(pen, 0, pen->y + answer.y);
    draw_details(&exhibit, pen);
    exhibit_close(&exhibit);
}

static void show_counterexample(App *app, State *state)
{
    const AnswerFinding *finding = app_answer(app, state->task);
    if (finding && finding->check.wrong)
        memcpy(state->example.bits, finding->check.counterexample.bits,
               sizeof finding->check.counterexample);
    else
        app_tell(app, "The check has found no input on which the answer is wrong.");
}

static void open_answer(App *app, int task)
{
    const FragmentStore *store;
    const Literal formula = app_answer_shown(app, task, &store);
    if (formula != NO_LITERAL)
        fragment_page_open_signed(app, store, formula);
    else
        app_tell(app, "It has no formula yet.");
}

static void press(App *app, State *state)
{
    const Split *split = setup_task_split(&app->snapshot->setup, state->task);
    if (state->item >= ITEM_INPUT)
        instance_change(&state->example, app->snapshot->setup.formula_names,
                        state->item - ITEM_INPUT);
    else if (state->item == BUTTON_EXPERIMENT && app->snapshot->task_count == 1 &&
             !app->snapshot->journal.transfer_count)
        app_tell(app, "There are no others. Press w to add one.");
    else if (state->item == BUTTON_EXPERIMENT)
        experiment_page_open_source(app, NO_TASK, state->task);
    else if (state->item == BUTTON_ANSWER)
        open_answer(app, state->task);
    else if (!split)
        show_counterexample(app, state);
    else if (state->item == BUTTON_EXAMPLE)
        choose_row(state, &app->snapshot->setup, state->row + 1, false);
    else
        next_column(state, split, state->item - BUTTON_ACROSS);
}

/* Through the buttons and then the inputs, round and round. */
static void move(State *state, const Snapshot *snapshot, int step)
{
    const int buttons = snapshot->setup.split ? BUTTONS : BUTTON_ACROSS;
    const int count =
        buttons + (snapshot->setup.split ? 0 : snapshot->setup.tasks[state->task].problem.bits);
    const int place =
        ((state->item < ITEM_INPUT ? state->item : state->item - ITEM_INPUT + buttons) + step +
         count) %
        count;
    state->item = place < buttons ? place : ITEM_INPUT + place - buttons;
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    if (tabbed(action))
        app_cycle_task(app, tabbed(action));
    else if (sideways(action))
        move(state, app->snapshot, sideways(action));
    else if (action == ACTION_INSPECT)
        press(app, state);
    else
        return false;
    return true;
}

static void move_example(const App *app, Pane *pane, int pixel)
{
    State *state = pane->state;
    Exhibit exhibit;
    if (!exhibit_open(&exhibit, app, state->task, &state->example))
        return;
    InputMap map;
    lay_out_maps(&exhibit, &map, pane->inner.width, map_height(pane->inner.height));
    input_map_move(&map, pixel, &state->example);
    exhibit_close(&exhibit);
}

static bool pick(App *app, Pane *pane, int item)
{
    State *state = pane->state;
    if (item < ITEM_PIXEL)
        state->item = item;
    else if (app->snapshot->setup.split)
        choose_row(state, &app->snapshot->setup, item - ITEM_PIXEL, false);
    else
        move_example(app, pane, item - ITEM_PIXEL);
    return item < ITEM_PIXEL;
}

static void update(App *app, Pane *pane)
{
    follow_subject(pane->state, app);
    app_want_answer(app, app->subject.task);
    const FragmentStore *store;
    const Literal formula = app_answer_shown(app, app->subject.task, &store);
    if (formula == NO_LITERAL)
        return;
    app_choose_cf(app, store, literal_fragment(formula));
    app->subject.shown = literal_of(app->subject.cf, literal_negated(formula));
}

static const View task_page = {
    .title = "Task",
    .hints = "←→ Enter choose, flip|Tab task|↑↓ scroll",
    .about =
        "At the top, the problem is worked through on one example. Go to a bit and press Enter to "
        "flip it, or click on a map. "
        "In the maps each pixel is one input, so you can watch the task's picture turn from noise "
        "into the truth.\n\n"
        "The answer is one short formula, distilled from the task's rules and the examples that it "
        "has seen. Only then is it checked "
        "against the problem's definition. 'Solved' means 99% right, so a solved task's answer can "
        "still be wrong on rare inputs: "
        "the counterexample is one. In the tree, ← marks a part that came from another task. Press "
        "e to export it.\n\n"
        "mux(S, A, B) is B when S is 1, and otherwise A. maj(A, B, C) is 1 when most of them are.",
    .state_size = sizeof(State),
    .scrolls = true,
    .draw = draw,
    .act = act,
    .pick = pick,
    .update = update,
};

void task_page_open(App *app)
{
    app->subject.all_tasks = false;
    ((State *)app_open(app, &task_page))->task = NO_TASK;
}
