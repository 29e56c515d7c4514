/* Drawing the sheet's cells, and the remark under them. */
#include <string.h>

#include "base/utf8.h"
#include "screen/live/input_line.h"
#include "screen/tui/sheet/sheet.h"

enum {
    LABEL_WIDTH = 10,
    REMARK_LINES = 2,
    LEAST_PICTURE = 6,
    FULL_PICTURE = 10,
    PROGRESS_WIDTH = 8,
    FULL_WIDTH = 70
};

static const char *const headings[COLUMNS] = {[EDIT_NOISE] = "noise", "examples", "joins at"};
static const int number_widths[COLUMNS] = {[EDIT_NOISE] = 6, 10, 9};

static int first_event_row(const Snapshot *snapshot)
{
    return sheet_row_of(snapshot, snapshot->task_count) + !snapshot->scenario->split;
}

int sheet_row_count(const Snapshot *snapshot)
{
    return first_event_row(snapshot) + snapshot->scenario->event_count;
}

Edit sheet_cell(const Snapshot *snapshot, int row, EditKind column)
{
    const int task = row - sheet_row_of(snapshot, 0);
    if (row < ROW_LIST)
        return (Edit){.kind = row == ROW_INPUTS ? EDIT_INPUTS : EDIT_TRANSFER};
    if (row >= first_event_row(snapshot))
        return (Edit){.kind = EDIT_NOTHING, .index = row - first_event_row(snapshot)};
    if (task < 0)
        return (Edit){.kind = EDIT_PART, .index = row - ROW_LIST};
    return task < snapshot->task_count ? (Edit){.kind = column, .index = task}
                                       : (Edit){.kind = EDIT_ADD};
}

void sheet_cell_text(Text *out, const Snapshot *snapshot, Edit cell)
{
    const Scenario *scenario = snapshot->scenario;
    /* An order that was on its way may have taken the row that is being typed in. */
    if (cell.index >=
        (cell.kind == EDIT_PART ? sheet_row_of(snapshot, 0) - ROW_LIST : snapshot->task_count))
        return;
    const TaskSpec *task = &scenario->tasks[cell.kind < EDIT_ADD ? cell.index : 0];
    const TaskState now =
        setup_task_at(&snapshot->setup, (int)(task - scenario->tasks), snapshot->trial);
    if (cell.kind == EDIT_NAME)
        text_add(out, task->name);
    else if (cell.kind == EDIT_FORMULA && now.problem.formula)
        text_add(out, now.problem.formula);
    else if (cell.kind == EDIT_FORMULA && now.problem.kind < PROBLEM_FORMULA)
        text_printf(out, "%s %d", problem_names[now.problem.kind], now.problem.bits);
    else if (cell.kind == EDIT_NOISE)
        text_printf(out, "%.3g%%", 100 * (double)now.noise);
    else if (cell.kind == EDIT_EXAMPLES)
        text_add(out, task->examples ? numeral_grouped(task->examples).text : "all");
    else if (cell.kind == EDIT_START)
        text_add(out, numeral_grouped(task->starts_at).text);
    else if (cell.kind == EDIT_PART)
        text_add(out, scenario->formula_names->parts[cell.index].formula);
    else if (cell.kind == EDIT_INPUTS)
        input_line_print(out, scenario->formula_names);
    else if (cell.kind == EDIT_TRANSFER)
        text_add(out, transfer_names[setup_transfer_at(&snapshot->setup, snapshot->trial)]);
}

SheetLayout sheet_layout(const Snapshot *snapshot, Rect area)
{
    Text inputs = {0};
    input_line_print(&inputs, snapshot->scenario->formula_names);
    const int lines = clamp_int(wrapped_height(text_string(&inputs), area.width - LABEL_WIDTH - 2),
                                1, area.height / 10);
    text_free(&inputs);
    const int top = max_int(lines, 1) + 1;
    const int room = area.height - top - REMARK_LINES;
    const int wanted =
        min_int(sheet_row_count(snapshot), first_event_row(snapshot) + area.height / 10) - ROW_LIST;
    const int spare =
        max_int(room - max_int(FULL_PICTURE, room * 2 / 5), min_int(room - LEAST_PICTURE, 4));
    const int most = spare > 0 ? spare : room;
    const int rows = clamp_int(wanted, 1, most);
    return (SheetLayout){top - 1,
                         {0, top, area.width, rows},
                         {1, top + rows, area.width - 2, REMARK_LINES},
                         {0, top + rows + REMARK_LINES, area.width, max_int(0, room - rows)}};
}

/* Where a column starts. The one after the last has the progress. */
static int column_x(const Snapshot *snapshot, int width, int column)
{
    int x = width >= FULL_WIDTH ? width - PROGRESS_WIDTH : width;
    for (int i = COLUMNS - 1; i >= column; i--)
        x -= number_widths[i];
    const int formula = 1 + max_int(LABEL_WIDTH, task_name_width(snapshot, width / 5) + 1);
    return column == EDIT_NAME ? 1 : column == EDIT_FORMULA ? min_int(formula, width / 4) : x;
}

static void add_shown_text(Text *out, const Snapshot *snapshot, Edit cell)
{
    const TaskSpec *task = &snapshot->scenario->tasks[cell.kind < EDIT_ADD ? cell.index : 0];
    if (cell.kind == EDIT_FORMULA && task->formula &&
        setup_task_at(&snapshot->setup, cell.index, snapshot->trial).problem.output)
        text_printf(out, "bit %d of ", task->output - 1);
    if (cell.kind == EDIT_EXAMPLES && !task->examples)
        text_add(out, "no limit");
    else
        sheet_cell_text(out, snapshot, cell);
    if (!out->length && cell.kind == EDIT_FORMULA)
        task_describe(out, task);
    else if (!out->length)
        text_add(out, snapshot->scenario->split ? "the data's columns" : "D0, D1 and so on");
    if (cell.kind == EDIT_FORMULA && task->hints.count)
        text_printf(out, "  (%d hint%s)", task->hints.count, plural(task->hints.count));
}

/* A formula often ends in its threshold, so one that is too long loses its middle. */
static void draw_shortened(Pen *pen, Style style, const char *text, int width)
{
    const char *tail = text + strlen(text);
    for (const char *at = tail; utf8_width(text) > width && at > text; at--) {
        if (at[-1] == ' ' && utf8_width(at) > width / 3)
            break;
        tail = at[-1] == ' ' ? at - 1 : tail;
    }
    pen_cut(pen, style, text, width - utf8_width(tail));
    pen_text(pen, style, tail);
}

static void draw_cell(const App *app, const Sheet *sheet, Pen *pen, int row, EditKind column,
                      int end)
{
    const Snapshot *snapshot = app->snapshot;
    const Edit cell = sheet_cell(snapshot, row, column);
    const bool selected = row == sheet->row && (cell.kind >= EDIT_ADD || column == sheet->column);
    const bool number = cell.kind >= EDIT_NOISE && cell.kind <= EDIT_START;
    const bool arrows = (selected && sheet->held) || cell.kind == EDIT_TRANSFER;
    const bool retired = cell.kind < EDIT_ADD && snapshot->tasks[cell.index].phase == TASK_RETIRED;
    Text text = {0};
    text_add(&text, arrows ? "◂" : "");
    add_shown_text(&text, snapshot, cell);
    text_add(&text, arrows ? "▸" : "");
    const Style style = reversed_if(cell.kind == EDIT_NAME ? bold(task_role(cell.index))
                                    : arrows               ? bold(ROLE_ACCENT)
                                             : plain(retired ? ROLE_MUTED : ROLE_TEXT),
                                    selected);
    pen_mark(pen, (Rect){pen->x, pen->y, end - pen->x, 1}, row * COLUMNS + (int)column);
    if (number)
        pen_right(pen, style, text_string(&text), end - !arrows);
    else if (cell.kind == EDIT_INPUTS)
        pen_wrap(pen, style, text_string(&text));
    else
        draw_shortened(pen, style, text_string(&text), end - pen->x - 1);
    if (cell.kind == EDIT_TRANSFER && pen->width >= FULL_WIDTH)
        pen_text(pen, plain(ROLE_MUTED),
                 snapshot->transfer == TRANSFER_OFF ? " each learns alone" : " tasks may borrow");
    text_free(&text);
}

static void draw_event(const Snapshot *snapshot, const Event *event, Pen *pen)
{
    Text text = {0};
    text_printf(&text, "at trial %s, ", numeral_grouped(event->at).text);
    event_describe(&text, &snapshot->setup, event);
    pen_text(pen, plain(event->at <= snapshot->trial ? ROLE_WARNING : ROLE_MUTED), "◆ ");
    pen_cut(pen, plain(ROLE_MUTED), text_string(&text), pen_room(pen));
    text_free(&text);
}

static void draw_row(const App *app, const Sheet *sheet, Pen *pen, int row)
{
    const Snapshot *snapshot = app->snapshot;
    const Edit cell = sheet_cell(snapshot, row, EDIT_FORMULA);
    const int formula_x = column_x(snapshot, pen->width, EDIT_FORMULA);
    pen_mark(pen, (Rect){0, pen->y, pen->width, 1}, row * COLUMNS + EDIT_FORMULA);
    draw_marker(pen, row == sheet->row);
    if (cell.kind == EDIT_NOTHING) {
        draw_event(snapshot, &snapshot->scenario->events[cell.index], pen);
    } else if (cell.kind == EDIT_ADD) {
        pen_text(pen, reversed_if(plain(ROLE_ACCENT), row == sheet->row), "add a task…");
    } else if (cell.kind > EDIT_ADD) {
        pen_cut(pen, plain(ROLE_MUTED),
                cell.kind == EDIT_PART ? snapshot->scenario->formula_names->parts[cell.index].name
                : row == ROW_INPUTS    ? "inputs"
                                       : "transfer",
                formula_x - 2);
        pen->x = formula_x;
        draw_cell(app, sheet, pen, row, EDIT_FORMULA, pen->width);
    }
    for (int column = 0; cell.kind < EDIT_ADD && column <= COLUMNS; column++) {
        pen->x = column_x(snapshot, pen->width, column);
        if (column < COLUMNS)
            draw_cell(app, sheet, pen, row, (EditKind)column,
                      column_x(snapshot, pen->width, column + 1));
        else
            sheet_draw_progress(snapshot, cell.index, pen);
    }
}

/* A line that only stops short is not yet wrong, and nor is the name that starts a new task. */
static bool is_wrong(const App *app, const Sheet *sheet, bool completing)
{
    const char *line = text_string(&app->prompt.line);
    const char *rest = line + (sheet->edit.kind == EDIT_ADD ? name_length(line) : 0);
    return sheet->fault.error.status != MXOF_OK &&
           (app->prompt.warned ||
            (!completing && rest[strspn(rest, " ")] && sheet->fault.at < (int)strlen(line)));
}

static void add_example(Text *out, const App *app)
{
    const Snapshot *snapshot = app->snapshot;
    const FormulaNames *names = snapshot->scenario->formula_names;
    const int last = names ? names->inputs.count - 1 : -1;
    text_add(out, "Type a name and a formula, such as  mine = ");
    const bool empty = last >= 0 && strcmp(task_name(snapshot, 0), PLACEHOLDER) == 0;
    name_print(out, empty ? names->inputs.words[0] : task_name(snapshot, 0));
    text_printf(out, " & %s  A task that is built on a solved one can be helped by it.",
                last < 0 ? "D0" : names->inputs.words[last]);
}

static const char *advice_on(EditKind kind, bool open)
{
    static const char formulas[] =
        "Use & (and), | (or), ^ (xor), ! (not), + - * / % and tests such as >= or ==, on inputs "
        "and tasks. Or name a problem: even-parity 6.";
    static const char *const advice[][2] = {
        [EDIT_NAME] = {"Enter renames the task. d retires it, and d again removes it.",
                       "Formulas that use the name will follow. The run starts again."},
        [EDIT_FORMULA] = {"Enter edits the formula, and the arrows reach every other cell. a adds "
                          "a task, d retires this one, and i gives it a hint.",
                          formulas},
        [EDIT_NOISE] = {"The share of its examples that are labelled wrongly. Type a number, or "
                        "press Enter and turn it with ← →."},
        [EDIT_EXAMPLES] = {"How many different examples it is ever taught. Type a number, or press "
                           "Enter and turn it with ← →. The run starts again."},
        [EDIT_START] = {"The trial at which it starts to learn. Type a number, or press Enter and "
                        "turn it with ← →. The run starts again."},
        [EDIT_HINT] = {NULL, "A hint: a formula that may be of use to this task. It is tested, and "
                             "taken only if it helps."},
        [EDIT_ADD] = {"Enter adds a task.", NULL},
        [EDIT_PART] = {"A part that formulas can name. Enter edits it, and the run starts again.",
                       formulas},
        [EDIT_INPUTS] = {"What every task sees. Enter edits the inputs, and the run starts again.",
                         "As in  rain, die 1..6, colour red/green/blue, cell 3x3. Replace them all "
                         "to begin an empty sheet."},
        [EDIT_TRANSFER] = {"← → choose how tasks help each other, and off stops it. What is "
                           "learned stays, so press r to start again and compare with this run."},
        [EDIT_NOTHING] = {"A change along the way. u takes back your last one, and r starts again "
                          "with yours in force from trial 0."}};
    return advice[kind][open && advice[kind][1]];
}

static void draw_advice(const App *app, const Sheet *sheet, Pen *pen)
{
    const bool typing = sheet_is_typing(app);
    const Edit cell = typing ? sheet->edit : sheet_cell(app->snapshot, sheet->row, sheet->column);
    Text text = {0};
    if (sheet->held && cell.kind != EDIT_TRANSFER)
        text_add(&text, "← → turn it, and Enter lets go.");
    else if (app->snapshot->scenario->split &&
             (cell.kind <= EDIT_FORMULA || cell.kind == EDIT_INPUTS))
        text_add(&text, "This comes from the data. The arrows reach the cells that can change, and "
                        "d retires a task.");
    else if (cell.kind == EDIT_ADD && !(typing && strchr(text_string(&app->prompt.line), '=')))
        add_example(&text, app);
    else
        text_add(&text, advice_on(cell.kind == EDIT_ADD ? EDIT_FORMULA : cell.kind, typing));
    pen_wrap(pen, plain(ROLE_MUTED), text_string(&text));
    text_free(&text);
}

/* The line takes the rest of its row. A fault is marked on the row below, and the remark gives way.
 */
static void draw_remark_and_line(const App *app, const Sheet *sheet, SheetLayout layout, Pen *pen)
{
    const bool typing = sheet_is_typing(app);
    const EditKind kind = sheet->edit.kind;
    const int column = kind == EDIT_ADD ? EDIT_NAME : kind > EDIT_START ? EDIT_FORMULA : (int)kind;
    const int x = column_x(app->snapshot, pen->width, column);
    const int y = sheet->row ? layout.list.y + sheet->list.index - sheet->list.first : 0;
    Text completions = {0};
    if (typing)
        sheet_list_completions(&completions, app, sheet);
    const bool wrong = typing && is_wrong(app, sheet, completions.length);
    if (wrong && sheet->fault.at >= 0)
        layout.remark.y = max_int(layout.remark.y, y + 2);
    const bool formula =
        kind == EDIT_FORMULA || kind == EDIT_ADD || kind == EDIT_HINT || kind == EDIT_PART;
    if (wrong)
        layout.remark.height =
            clamp_int(wrapped_height(sheet->fault.error.message, layout.remark.width) + formula,
                      REMARK_LINES, 2 * REMARK_LINES);
    Pen part = pen_within(pen, layout.remark);
    for (pen->y = layout.remark.y; pen->y < layout.remark.y + layout.remark.height; pen->y++) {
        pen->x = 0;
        pen_repeat(pen, plain(ROLE_TEXT), ' ', pen->width);
    }
    if (wrong)
        pen_wrap(&part, plain(ROLE_BAD), sheet->fault.error.message);
    else if (completions.length)
        pen_wrapf(&part, plain(ROLE_ACCENT), "Tab: %s", text_string(&completions));
    else
        draw_advice(app, sheet, &part);
    pen_move(&part, 0, part.y);
    if (wrong && formula)
        pen_cut(&part, plain(ROLE_MUTED),
                "Use & (and), | (or), ^ (xor), ! (not), and tests like count(a, b, c) >= 2.",
                part.width);
    text_free(&completions);
    part = pen_within(pen, (Rect){x, y, pen->width - x, 2});
    if (typing)
        prompt_draw_line(&app->prompt, &part, wrong ? sheet->fault.at : -1);
}

void sheet_draw(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const Sheet *sheet = pane->state;
    const SheetLayout layout = sheet_layout(snapshot, pane->inner);
    const int count = sheet_row_count(snapshot) - ROW_LIST;
    Pen part = pen_within(pen, (Rect){0, 0, pen->width - 1, layout.input_lines});
    draw_row(app, sheet, &part, ROW_INPUTS);
    pen_move(pen, 0, layout.input_lines);
    draw_row(app, sheet, pen, ROW_TRANSFER);
    for (int column = EDIT_NOISE; column < COLUMNS && pen->width > FULL_WIDTH * 2 / 3; column++)
        pen_right(pen, plain(ROLE_MUTED), headings[column],
                  column_x(snapshot, pen->width, column + 1) - 1);
    for (int i = 0; i < layout.list.height; i++) {
        pen_move(pen, 0, layout.list.y + i);
        draw_row(app, sheet, pen, ROW_LIST + sheet->list.first + i);
    }
    /* With no room for their own rows, the last change shares one. */
    const Scenario *scenario = snapshot->scenario;
    pen->x += 2;
    if (scenario->event_count && !scenario->split &&
        ROW_LIST + sheet->list.first + layout.list.height == first_event_row(snapshot))
        draw_event(snapshot, &scenario->events[scenario->event_count - 1], pen);
    draw_scrollbar(pen, pane, sheet->list.first, layout.list.height, count);

    part = pen_within(pen, layout.picture);
    sheet_draw_picture(app, pane, &part);
    draw_remark_and_line(app, sheet, layout, pen);
    if (snapshot->unsaved || snapshot->playback.file.saved)
        pane_note(pen, pane, "%s", snapshot->unsaved ? "not saved" : "saved");
}
