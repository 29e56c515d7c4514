/* The sheet's keys: moving from cell to cell, and the sliders. */
#include "screen/tui/sheet/sheet.h"

#include <math.h>
#include <stdio.h>

#include "screen/tui/saving.h"
#include "screen/tui/story.h"
#include "screen/tui/views.h"

enum { START_STEP = 1000, ALL = INT32_MAX };

static bool is_slider(EditKind kind)
{
    return (kind >= EDIT_NOISE && kind <= EDIT_START) || kind == EDIT_TRANSFER;
}

static void grab(const Snapshot *snapshot, Sheet *sheet, Edit cell)
{
    const TaskSpec *task = &snapshot->scenario->tasks[cell.index];
    const float noise = setup_task_at(&snapshot->setup, cell.index, snapshot->trial).noise;
    sheet->held = true;
    sheet->turned = false;
    sheet->value = cell.kind == EDIT_NOISE      ? (int)lroundf(100 * noise)
                   : cell.kind == EDIT_EXAMPLES ? (task->examples ? task->examples : ALL)
                   : cell.kind == EDIT_START
                       ? task->starts_at
                       : (int)setup_transfer_at(&snapshot->setup, snapshot->trial);
}

/* The value itself at the end of the slider. */
static int next_value(EditKind kind, int value, int way)
{
    static const int noises[] = {0, 1, 2, 5, 10, 15, 20, 30, 40, 50};
    static const int examples[] = {2, 5, 10, 20, 30, 50, 100, 200, 500, ALL};
    if (kind == EDIT_TRANSFER)
        return (value + way + TRANSFER_MODES) % TRANSFER_MODES;
    if (kind == EDIT_START)
        return clamp_int(round_up(value + (way > 0), START_STEP) - (way < 0) * START_STEP, 0,
                         MAX_TRIALS);
    const int *stops = kind == EDIT_NOISE ? noises : examples;
    for (int i = way > 0 ? 0 : COUNT_OF(noises) - 1; i >= 0 && i < COUNT_OF(noises); i += way)
        if (compare_numbers(stops[i], value) == way)
            return stops[i];
    return value;
}

/* Each turn takes the place of the one before. It passes over what the task cannot have. */
static void turn(App *app, Sheet *sheet, Edit cell, int way)
{
    char text[32];
    cell.text = text;
    for (int last = sheet->value, value;
         (value = next_value(cell.kind, last, way)) != last && value != sheet->value;
         last = value) {
        snprintf(text, sizeof text, "%d", value);
        cell.text = cell.kind == EDIT_TRANSFER ? transfer_names[value]
                    : value == ALL             ? "all"
                                               : text;
        if (sheet_try(app, sheet, cell)) {
            app_order_risky(app, (Order){.kind = ORDER_EDIT,
                                         .value = sheet->turned,
                                         .cell = cell,
                                         .text = cell.text});
            sheet->value = value;
            sheet->turned = true;
            return;
        }
        if (cell.kind != EDIT_EXAMPLES) {
            app_tell(app, "%s", sheet->fault.error.message);
            return;
        }
    }
}

/* On the way up to the transfer mode, the picture must not be left on a task that it spares. */
static void move_to(App *app, Sheet *sheet, int row)
{
    if (row < ROW_LIST && sheet->row >= ROW_LIST && !story_help(app->snapshot, app->subject.task))
        app->subject.task = story_lead(app->snapshot);
    sheet->row = row;
}

static bool act(App *app, Pane *pane, Action action)
{
    Sheet *sheet = pane->state;
    const Edit cell = sheet_cell(app->snapshot, sheet->row, sheet->column);
    Cursor cursor = {.index = sheet->row};
    const bool held = sheet->held;
    if (sideways(action) && (held || cell.kind == EDIT_TRANSFER)) {
        if (!held)
            grab(app->snapshot, sheet, cell);
        turn(app, sheet, cell, sideways(action));
        return true;
    }
    sheet->held = false;
    if (held && (action == ACTION_INSPECT || action == ACTION_BACK))
        return true;
    if (action == ACTION_INSPECT && is_slider(cell.kind))
        grab(app->snapshot, sheet, cell);
    else if (action == ACTION_INSPECT && cell.kind != EDIT_NOTHING)
        sheet_begin_typing(app, sheet, cell, NULL);
    else if (sideways(action) || tabbed(action))
        sheet->column =
            (EditKind)(((int)sheet->column + sideways(action) + tabbed(action) + COLUMNS) %
                       COLUMNS);
    else if (action == ACTION_SAVE)
        saving_ask_for_name(app, SAVE_SHEET);
    else if (cursor_act(&cursor, action, sheet_row_count(app->snapshot),
                        sheet_layout(app->snapshot, pane->inner).list.height))
        move_to(app, sheet, cursor.index);
    else
        return false;
    return true;
}

static void retire_or_remove(App *app, int task)
{
    const bool learning = app->snapshot->tasks[task].phase == TASK_LEARNING && app->snapshot->trial;
    app_order_risky(app, (Order){.kind = ORDER_EDIT,
                                 .cell = {learning ? EDIT_RETIRE : EDIT_REMOVE, task, NULL}});
}

static bool press(App *app, Pane *pane, Input input)
{
    Sheet *sheet = pane->state;
    const uint32_t key = input.key;
    const Edit cell = sheet_cell(app->snapshot, sheet->row, sheet->column);
    if (!input.pasted)
        version_free(&sheet->pasted);
    if (input.pasted && !sheet_is_typing(app))
        sheet_begin_typing(app, sheet, (Edit){.kind = EDIT_ADD}, "");
    if (sheet_is_typing(app))
        sheet_type(app, sheet, input);
    else if (key >= '0' && key <= '9' && is_slider(cell.kind) && cell.kind != EDIT_TRANSFER)
        sheet_begin_typing(app, sheet, cell, (char[]){(char)key, '\0'});
    else if (key == 'a')
        sheet_begin_typing(app, sheet, (Edit){.kind = EDIT_ADD}, "");
    else if (key == 'i' && cell.kind < EDIT_ADD)
        sheet_begin_typing(app, sheet, (Edit){.kind = EDIT_HINT, .index = cell.index}, "");
    else if ((key == 'd' || key == PRESS_DELETE) && cell.kind < EDIT_ADD)
        retire_or_remove(app, cell.index);
    else
        return false;
    sheet->held = false;
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    Sheet *sheet = pane->state;
    const bool again = item == sheet->row * COLUMNS + (int)sheet->column;
    sheet->held &= again;
    sheet->row = item / COLUMNS;
    sheet->column = (EditKind)(item % COLUMNS);
    return again;
}

static void update(App *app, Pane *pane)
{
    const Snapshot *snapshot = app->snapshot;
    Sheet *sheet = pane->state;
    if (!sheet->placed) {
        sheet->placed = true;
        sheet->row = sheet_row_of(snapshot, app->subject.task);
        sheet->column = EDIT_FORMULA;
    }
    if (sheet_is_typing(app) && sheet->edit.kind == EDIT_ADD)
        sheet->row = sheet_row_of(snapshot, snapshot->task_count);
    sheet->row = min_int(sheet->row, sheet_row_count(snapshot) - 1);
    sheet->list.index = max_int(0, sheet->row - ROW_LIST);
    cursor_fit(&sheet->list, sheet_row_count(snapshot) - ROW_LIST,
               sheet_layout(snapshot, pane->inner).list.height);
    const Edit cell = sheet_cell(snapshot, sheet->row, sheet->column);
    sheet->held &= is_slider(cell.kind);
    if (cell.kind < EDIT_ADD)
        app->subject.task = cell.index;
    if (sheet_is_typing(app))
        sheet_check_line(app, sheet);
}

static void close_page(Pane *pane)
{
    Sheet *sheet = pane->state;
    version_free(&sheet->preview);
    version_free(&sheet->pasted);
    text_free(&sheet->checked);
    text_free(&sheet->stem);
}

const View sheet_page = {
    .title = "Sheet",
    .hints = "Enter edit|a add|u undo|r start again|s save|d retire|i hint",
    .about =
        "Each line is a task, which must learn its formula from examples. Change any cell with "
        "Enter, and "
        "watch the curve. A formula may use the inputs and the other tasks by name, and Tab "
        "completes "
        "them. a adds a task, i offers one a formula as a hint, and d retires one or removes "
        "it.\n\n"
        "A new formula, noise, hint or transfer mode applies to the run as it goes, at the end of "
        "the "
        "epoch. The twin gets the same changes, but no help. A change in the past discards the "
        "future. Other changes start the run again, as r does with the sheet as it stands, and "
        "the last run's curve stays to compare with. u takes back one change at a time.\n\n"
        "s saves a scenario that gives the same result again, here or with mxof run.",
    .state_size = sizeof(Sheet),
    .draw = sheet_draw,
    .update = update,
    .press = press,
    .act = act,
    .pick = pick,
    .close = close_page,
};
