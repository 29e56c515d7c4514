/* Changing the run while it goes, and saving the result as a scenario. */
#include "base/must.h"
#include "learner/fragment/formula.h"
#include "scenario/schema.h"
#include "scenario/task_line.h"
#include "scenario/write.h"
#include "screen/tui/saving.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

typedef enum {
    ITEM_TRANSFER,
    ITEM_ADD,
    ITEM_RETIRE,
    ITEM_NOISE,
    ITEM_HINT,
    ITEM_PROBLEM,
    ITEM_SAVE,
    ITEMS
} Item;

enum { LABEL_WIDTH = 24 };

typedef struct {
    Cursor cursor;
    int transfer_offset; /* from the mode after the current one */
} State;

static TransferMode offered_mode(const App *app, const State *state)
{
    const TransferMode latest = setup_transfer_at(&app->snapshot->setup, app->snapshot->trial);
    if (latest == TRANSFER_OFF)
        return (TransferMode)(1 + ((int)scenario_usual_transfer(app->snapshot->scenario) - 1 +
                                   state->transfer_offset) %
                                      (TRANSFER_MODES - 1));
    return (TransferMode)(((int)latest + 1 + state->transfer_offset) % TRANSFER_MODES);
}

static void draw_changes(const Snapshot *snapshot, Pen *pen)
{
    const Scenario *scenario = snapshot->scenario;
    pen_heading(pen, "Changes");
    int limited = 0;
    for (int task = 0; task < scenario->task_count; task++) {
        const TaskSpec *spec = &scenario->tasks[task];
        limited += spec->examples > 0;
        if (spec->examples)
            pen_wrapf(pen, plain(ROLE_TEXT), "%s joins at trial %s, with %d example%s.",
                      task_name(snapshot, task), numeral_grouped(spec->starts_at).text,
                      spec->examples, plural(spec->examples));
    }
    if (!scenario->event_count && !limited)
        pen_wrap(pen, plain(ROLE_MUTED), "None so far.");
    for (int i = max_int(0, scenario->event_count - (pen->height - pen->y));
         i < scenario->event_count; i++, pen_newline(pen)) {
        Text text = {0};
        event_describe(&text, &snapshot->setup, &scenario->events[i]);
        pen_printf(pen, plain(ROLE_MUTED), "trial %9s  ",
                   numeral_grouped(scenario->events[i].at).text);
        pen_cut(pen, plain(scenario->events[i].at <= snapshot->trial ? ROLE_TEXT : ROLE_MUTED),
                text_string(&text), pen_room(pen));
        text_free(&text);
    }
}

static void draw(const App *app, const Pane *pane, Pen *outer)
{
    static const char *const labels[ITEMS] = {
        "Switch transfer to",  "Add a task",     "Retire",
        "Change the noise of", "Give a hint to", "Change the problem of",
        "Save as a scenario"};
    const Snapshot *snapshot = app->snapshot;
    const State *state = pane->state;
    Pen page = pen_within(outer, rect_inset((Rect){0, 0, outer->width, outer->height}, 1, 0));
    Pen *pen = &page;
    for (int item = 0; item < ITEMS; item++, pen_newline(pen)) {
        const bool newcomer = item == ITEM_ADD && snapshot->scenario->split;
        draw_marker(pen, item == state->cursor.index);
        pen_name(pen, reversed_if(plain(ROLE_TEXT), item == state->cursor.index),
                 newcomer ? "Bring in late" : labels[item], LABEL_WIDTH - 3);
        pen->x = LABEL_WIDTH;
        if (item == ITEM_TRANSFER)
            pen_printf(pen, bold(ROLE_ACCENT), "◂ %s ▸", transfer_names[offered_mode(app, state)]);
        if (newcomer || (item >= ITEM_RETIRE && item < ITEM_SAVE))
            pen_printf(pen, bold(task_role(app->subject.task)), "◂ %s ▸",
                       task_name(snapshot, app->subject.task));
        pen_mark(pen, (Rect){0, pen->y, pen->width, 1}, item);
    }
    pen->y++;
    pen_wrapf(pen, plain(ROLE_MUTED),
              "Transfer is %s now. A change applies at the end of this epoch, at trial %s.",
              transfer_names[setup_transfer_at(&snapshot->setup, snapshot->trial)],
              numeral_grouped(round_up(snapshot->trial, snapshot->epoch)).text);
    if (snapshot->trial < snapshot->present)
        pen_wrap(pen, plain(ROLE_WARNING),
                 "This is the past, so a change discards what came after.");
    draw_changes(snapshot, pen);
}

static void order_change(App *app, Event event, const char *text)
{
    app_order_risky(app, (Order){.kind = ORDER_CHANGE, .event = event, .text = text});
}

static bool submit_task(App *app, Prompt *prompt, const char *text)
{
    TaskLine line;
    if (!task_line_parse(&line, app->snapshot->scenario->formula_names, text, &prompt->error)) {
        prompt->error_at = line.stopped_at;
        return false;
    }
    if (line.task.name &&
        scenario_find_task(app->snapshot->scenario, line.task.name, &prompt->error) != NO_TASK)
        return error_input(&prompt->error, "there is already a task named '%s'", line.task.name);
    order_change(app, (Event){.kind = EVENT_ADD}, text);
    return true;
}

static bool submit_noise(App *app, Prompt *prompt, const char *text)
{
    EventEntry entry = {.event = {.kind = EVENT_NOISE, .task = prompt->choice}};
    if (!field_parse(field_named(event_fields, "noise"), &entry, text, NULL, &prompt->error))
        return false;
    order_change(app, entry.event, NULL);
    return true;
}

static bool submit_hint(App *app, Prompt *prompt, const char *text)
{
    const Scenario *scenario = app->snapshot->scenario;
    if (!formula_check(scenario->formula_names, text, scenario->tasks[prompt->choice].bits,
                       &prompt->error_at, &prompt->error))
        return false;
    order_change(app, (Event){.kind = EVENT_HINT, .task = prompt->choice}, text);
    return true;
}

static bool submit_problem(App *app, Prompt *prompt, const char *text)
{
    const Scenario *scenario = app->snapshot->scenario;
    const int bits = scenario->tasks[prompt->choice].bits;
    TaskLine line;
    if (!task_line_parse(&line, scenario->formula_names, text, &prompt->error)) {
        prompt->error_at = line.stopped_at;
        return false;
    }
    if (line.task.formula ? line.task.bits > bits : line.task.bits != bits)
        return error_input(&prompt->error, "the task has %d bits, and this needs %d", bits,
                           line.task.bits);
    order_change(
        app, (Event){.kind = EVENT_PROBLEM, .task = prompt->choice, .problem = line.task.problem},
        line.task.formula);
    return true;
}

static void ask_for_formula(App *app, bool hint)
{
    const int task = app->subject.task;
    if (app->snapshot->setup.tasks[task].problem.kind > PROBLEM_FORMULA)
        app_tell(app, "That is for a task with a problem or a formula.");
    else if (hint)
        prompt_open(&app->prompt,
                    (Prompt){.submit = submit_hint,
                             .title = "A hint",
                             .advice = "A formula that may be of use to it, such as D3 ^ D4 ^ D5. "
                                       "Watch its fate among the transfers.",
                             .choice = task},
                    "");
    else
        prompt_open(
            &app->prompt,
            (Prompt){.submit = submit_problem,
                     .title = "A new problem",
                     .advice = "On the same bits, such as even-parity 9, or D0 & (D1 | D2).",
                     .choice = task},
            "");
}

static bool submit_examples(App *app, Prompt *prompt, const char *text)
{
    TaskSpec task = {0};
    if (!field_parse(field_named(task_fields, "examples"), &task, text, NULL, &prompt->error))
        return false;
    app_order_risky(app,
                    (Order){.kind = ORDER_RESTART, .newcomer = {prompt->choice, task.examples}});
    return true;
}

static bool submit_path(App *app, Prompt *prompt, const char *path)
{
    Scenario *scenario = scenario_borrow(app->snapshot->scenario);
    must(scenario != NULL);
    /* A tour would tell of a run that this no longer is. */
    if (app->snapshot->altered)
        scenario->tour_count = 0;
    Text yaml = {0};
    const char *lost = scenario_anchor_paths(scenario);
    scenario_write(&yaml, scenario);
    const bool saved = saving_export(app, prompt, path, &yaml);
    if (saved && lost)
        app_tell(app, "Saved %s. Its data is not at %s, so correct that line.", path, lost);
    else if (saved)
        app_tell(app, "Saved %s, which replays this run.", path);
    text_free(&yaml);
    scenario_free(scenario);
    return saved;
}

static void choose(App *app, State *state)
{
    const int task = app->subject.task;
    switch ((Item)state->cursor.index) {
    case ITEM_TRANSFER:
        order_change(
            app,
            (Event){.kind = EVENT_TRANSFER, .task = NO_TASK, .transfer = offered_mode(app, state)},
            NULL);
        state->transfer_offset = 0;
        break;
    case ITEM_ADD:
        if (app->snapshot->scenario->split)
            prompt_open(&app->prompt,
                        (Prompt){.submit = submit_examples,
                                 .title = "A new class",
                                 .advice = "The run starts afresh, and this class joins half-way "
                                           "with so many examples.",
                                 .choice = task},
                        "5");
        else
            prompt_open(&app->prompt,
                        (Prompt){.submit = submit_task,
                                 .title = "Add a task",
                                 .advice =
                                     "A problem and its bits, such as even-parity 6 or hmux18; "
                                     "or a formula, such as mine = (D0 ^ D1 ^ D2) & !D7"},
                        "");
        break;
    case ITEM_RETIRE:
        if (app->snapshot->tasks[task].phase == TASK_RETIRED)
            app_tell(app, "%s has already retired.", task_name(app->snapshot, task));
        else
            order_change(app, (Event){.kind = EVENT_RETIRE, .task = task}, NULL);
        break;
    case ITEM_NOISE:
        prompt_open(&app->prompt,
                    (Prompt){.submit = submit_noise,
                             .title = "Noise",
                             .advice = "The chance that a training label is flipped, such as 0.05.",
                             .choice = task},
                    "");
        break;
    case ITEM_HINT:
    case ITEM_PROBLEM: ask_for_formula(app, state->cursor.index == ITEM_HINT); break;
    case ITEM_SAVE:
    case ITEMS:
        prompt_open(
            &app->prompt,
            (Prompt){.submit = submit_path,
                     .title = "Save as a scenario",
                     .advice = "The file replays this run, with its seed and your changes."},
            "what-if.yaml");
        break;
    }
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    if (action == ACTION_INSPECT)
        choose(app, state);
    else if (sideways(action) && state->cursor.index == ITEM_TRANSFER)
        state->transfer_offset =
            (state->transfer_offset + sideways(action) + TRANSFER_MODES - 1) % (TRANSFER_MODES - 1);
    else if (sideways(action))
        app_cycle_task(app, sideways(action));
    else
        return cursor_act(&state->cursor, action, ITEMS, ITEMS);
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    return cursor_pick(&((State *)pane->state)->cursor, item);
}

const View what_if_page = {
    .title = "What if?",
    .hints = "↑↓ choose|←→ option|Enter do it",
    .about = "Change the run and see what follows. The twin gets the same changes, except that it "
             "never transfers. To compare two choices, go back in time with [ and change it there, "
             "which discards the old future. If less than half of the run's length is left after a "
             "change, the run is made longer.\n\nSaving writes a scenario whose events are your "
             "changes. It gives the same result again, on the screen or with mxof run.",
    .state_size = sizeof(State),
    .draw = draw,
    .act = act,
    .pick = pick,
};
