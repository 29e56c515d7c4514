/* Panel 2: a heatmap of RelSS from each row's task to each column's, or by another measure. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "scenario/caption.h"
#include "screen/tui/measures.h"
#include "screen/tui/story.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"
#include "tables/readout/kinship.h"

enum { WIDEST_CELL = 14, FULL_CELL = 5 };

typedef struct {
    Cursor rows, columns;
    Measures measures;
    Measure measure;
    bool chosen;          /* by a key or a caption; until then the measure follows the run */
    bool few;             /* of many tasks, a few show under their names */
    int arranged;         /* the tasks in `order` */
    int order[MAX_TASKS]; /* the task at each place of the cursors */
} State;

typedef struct {
    bool numbered; /* columns are too narrow to tell the names apart */
    int label_width, cell_width, cell_height;
    int top;           /* the lines of the columns' names, which take turns if there are two */
    int rows, columns; /* that show */
} Grid;

static bool is_measured(const Snapshot *snapshot, int source, int target)
{
    return source != target && snapshot->pool.lists[source].count &&
           snapshot->pool.lists[target].count;
}

static Grid grid_of(const Snapshot *snapshot, Rect area, bool few)
{
    const int names = task_name_width(
        snapshot, max_int(area.width / 4, area.width - 2 - FULL_CELL * snapshot->task_count));
    Grid grid = {.label_width = max_int(7, names) + 2};
    const int tasks =
        few ? clamp_int((area.width - grid.label_width) / (clamp_int(names, 4, 7) + 1), 1,
                        snapshot->task_count)
            : snapshot->task_count;
    const int room = min_int((area.width - grid.label_width) / tasks, WIDEST_CELL);
    grid.top = 1 + (!few && names >= room && room >= FULL_CELL && area.height > tasks + 3);
    grid.numbered = !few && !task_names_fit(snapshot, grid.top * room - 1);
    if (grid.numbered)
        grid.label_width = clamp_int(area.width - 3 * tasks, 9, grid.label_width + 3);
    grid.cell_width = clamp_int((area.width - grid.label_width) / tasks, 1, WIDEST_CELL);
    /* Where CFs are taken by audition, RelSS decides nothing, and leaves room for words. */
    const int words = story_is_plain(snapshot) ? 4 : 1;
    grid.cell_height = few ? 1
                           : clamp_int((area.height - grid.top - words) / tasks, 1,
                                       max_int(1, grid.cell_width / 2));
    grid.rows =
        clamp_int((area.height - grid.top - (few || area.height > tasks + 1)) / grid.cell_height, 1,
                  snapshot->task_count);
    grid.columns = clamp_int((area.width - grid.label_width) / grid.cell_width, 1, tasks);
    return grid;
}

/* As many digits as the room has, or none. A saving is a signed percentage. */
static Numeral cell_text(Reading reading, int room)
{
    Numeral numeral = {""};
    const int decimals = min_int(room - 1, 2);
    if (reading.is_saving && room >= 3) {
        snprintf(numeral.text, sizeof numeral.text, "%+.0f%s", 100 * (double)reading.value,
                 room < 4           ? ""
                 : reading.doubtful ? "?"
                                    : "%");
        return numeral;
    }
    if (decimals <= 0 || reading.is_saving)
        return numeral;
    if (reading.value < 0 && room < 5) {
        snprintf(numeral.text, sizeof numeral.text, room < 3 ? "<0" : "-.%d",
                 min_int(9, (int)lroundf(-10 * reading.value)));
        return numeral;
    }
    snprintf(numeral.text, sizeof numeral.text, "%.*f", decimals, (double)reading.value);
    if (room < 4 && numeral.text[0] == '0')
        memmove(numeral.text, numeral.text + 1, strlen(numeral.text));
    else if (room < 4)
        numeral.text[room == 3 ? 3 : 1] = '\0';
    return numeral;
}

/* The value is always written or shaded, so colour is never the only signal. */
static void draw_cell(Pen *pen, Reading reading, bool selected)
{
    const float value = reading.doubtful ? 0 : larger(reading.value, 0);
    const bool shaded = pen->canvas->shaded;
    const Style style = heat_style(pen->canvas, value);
    const int width = pen->width - (pen->width >= 7 || (!shaded && pen->width >= 3));
    const Numeral numeral = cell_text(reading, pen->width - 1);
    const char *text = numeral.text;
    for (int y = 0; y < pen->height; y++) {
        pen_move(pen, 0, y);
        pen_repeat(pen, style, shaded && *text ? ' ' : heat_shade(shaded ? value / 2 : value),
                   width);
    }
    pen_move(pen, (width - utf8_width(text) + 1) / 2, pen->height / 2);
    if (selected && width >= 6)
        pen->x--;
    pen_printf(pen, selected ? reversed_if(bold(ROLE_TEXT), true) : style,
               selected && width >= 6 ? "[%s]" : "%s", selected && !*text ? "+" : text);
}

static void draw_labels(const Snapshot *snapshot, const State *state, Grid grid, Pen *pen)
{
    pen_move(pen, 1, 0);
    if (state->measure == MEASURE_BENEFIT || state->measure == MEASURE_DRAWS)
        pen_text(pen, plain(ROLE_MUTED), grid.label_width >= 11 ? "from↓ to→" : "from\\to");
    for (int i = 0; i < grid.columns; i++) {
        const int task = state->order[state->columns.first + i];
        const int width =
            min_int(grid.top * grid.cell_width - 1, utf8_width(task_name(snapshot, task)));
        const int left = grid.label_width + i * grid.cell_width;
        pen_move(pen,
                 grid.numbered ? left
                               : min_int(left + (grid.cell_width - width) / 2, pen->width - width),
                 i % grid.top);
        if (!grid.numbered)
            draw_task_in(pen, snapshot, task, width, false);
        else
            pen_printf(pen, bold(task_role(task)), "%*c", (grid.cell_width + 2) / 2,
                       task_letter(task));
    }
    for (int i = 0; i < grid.rows; i++) {
        const int task = state->order[state->rows.first + i];
        pen_move(pen, !grid.numbered, grid.top + i * grid.cell_height + grid.cell_height / 2);
        if (grid.numbered)
            pen_printf(pen, plain(ROLE_MUTED), " %c ", task_letter(task));
        draw_task_in(pen, snapshot, task, grid.label_width - pen->x - 1, false);
    }
}

/* Lists that are still mostly the attributes they began with are alike for no reason. */
static bool too_early(const Snapshot *snapshot)
{
    for (int task = 0; task < snapshot->task_count; task++) {
        const SharedList *list = &snapshot->pool.lists[task];
        float raw = 0;
        for (int i = 0; i < list->count; i++)
            raw += list->entries[i].fragment < snapshot->pool.store.attributes
                       ? list->entries[i].fitness
                       : 0;
        if (snapshot->tasks[task].own.solved_at || snapshot->tasks[task].trials > 3000 ||
            raw < 0.7F * pool_total_fitness(&snapshot->pool, task))
            return false;
    }
    return true;
}

/* The heatmap is easily taken for who helped whom. */
static void draw_meaning(Pen *pen)
{
    static const char meaning[] =
        "How much of a row's features the column has too. This is not help: panel 4 shows that.";
    pen->x = 1;
    if (wrapped_height(meaning, pen_room(pen)) <= pen->height - pen->y)
        pen_wrap(pen, plain(ROLE_TEXT), meaning);
    else
        pen_cut(pen, plain(ROLE_TEXT), "Features in common, not help", pen_room(pen));
}

static void draw_reading(const Snapshot *snapshot, const Pane *pane, Pen *pen)
{
    const State *state = pane->state;
    const int source = state->order[state->rows.index];
    const int target = state->order[state->columns.index];
    pen->x = 1;
    if (state->measure == MEASURE_BENEFIT && measures_progress(&state->measures) < 1) {
        pen_text(pen, plain(ROLE_MUTED), "measuring ");
        pen_bar(pen, plain(ROLE_ACCENT), measures_progress(&state->measures), pen_room(pen) - 1);
    } else if (state->measure == MEASURE_RELSS && too_early(snapshot)) {
        pen_cut(pen, plain(ROLE_WARNING),
                pen->width > 44 ? "raw attributes only: this says nothing yet"
                                : "raw lists: says nothing yet",
                pen_room(pen));
    } else if (state->measure == MEASURE_RELSS && !pane->active && !state->chosen) {
        draw_meaning(pen);
    } else if (is_measured(snapshot, source, target)) {
        const int width = (pen->width - 10) / 2;
        draw_task_in(pen, snapshot, source, min_int(width, utf8_width(task_name(snapshot, source))),
                     false);
        pen_text(pen, plain(ROLE_MUTED), " → ");
        draw_task_in(pen, snapshot, target, min_int(width, utf8_width(task_name(snapshot, target))),
                     false);
        pen_printf(
            pen, bold(ROLE_TEXT), " %s",
            cell_text(measures_read(&state->measures, snapshot, state->measure, source, target),
                      WIDEST_CELL)
                .text);
    } else if (!task_has_list(snapshot, source) || !task_has_list(snapshot, target)) {
        pen_cut(pen, plain(ROLE_MUTED), "no OL, so no relatedness", pen_room(pen));
    }
}

static void draw_map(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const State *state = pane->state;
    const Measure measure = state->measure;
    const Grid grid = grid_of(snapshot, pane->inner, state->few);
    draw_labels(snapshot, state, grid, pen);
    for (int i = 0; i < grid.rows * grid.columns; i++) {
        const int row = state->rows.first + i / grid.columns;
        const int column = state->columns.first + i % grid.columns;
        const int source = state->order[row];
        const int target = state->order[column];
        const Rect rect = {grid.label_width + i % grid.columns * grid.cell_width,
                           grid.top + i / grid.columns * grid.cell_height, grid.cell_width,
                           grid.cell_height};
        const bool selected =
            row == state->rows.index && column == state->columns.index && pane->active;
        Pen cell = pen_within(pen, rect);
        pen_move(&cell, (rect.width - 1) / 2, rect.height / 2);
        const bool measured = is_measured(snapshot, source, target);
        const Reading reading =
            measured ? measures_read(&state->measures, snapshot, measure, source, target)
                     : (Reading){0};
        /* Among many pairs with nothing in common, the few that have should stand out. */
        if (measured && (measure != MEASURE_RELSS || reading.value > 0))
            draw_cell(&cell, reading, selected);
        else
            pen_char(&cell, reversed_if(plain(measured ? ROLE_MUTED : ROLE_BORDER), selected),
                     source == target ? '\\'
                     : measured       ? '0'
                                      : '-');
        pen_mark(pen, rect, row * MAX_TASKS + column);
    }
    const int bottom = grid.top + grid.rows * grid.cell_height;
    pen->y = min_int(bottom + 1, pen->height - 1);
    if (pen->y >= bottom)
        draw_reading(snapshot, pane, pen);
    else if (measure == MEASURE_RELSS)
        pane_footnote(pen, pane, too_early(snapshot) ? "too early" : "not help");
    draw_scrollbar(pen, pane, state->rows.first, grid.rows, snapshot->task_count);
}

static void draw_legend(const Pane *pane, Canvas *canvas)
{
    Pen pen = pen_on(canvas, pane->frame);
    pen_move(&pen, 2, pen.height - 1);
    pen_text(&pen, plain(ROLE_MUTED), " 0 ");
    for (int step = 0; step < HEAT_STEPS; step++) {
        const float value = (float)step / (HEAT_STEPS - 1);
        pen_char(&pen, heat_style(canvas, value), canvas->shaded ? ' ' : heat_shade(value));
    }
    pen_text(&pen, plain(ROLE_MUTED), " 1 ");
}

static float bond_of(const Snapshot *snapshot, int task, int other)
{
    const Arrow *help = story_help(snapshot, task);
    return task == other ? 4
                         : (float)(help && help->source == other) * 2 +
                               larger(pool_relss(&snapshot->pool, task, other),
                                      pool_relss(&snapshot->pool, other, task));
}

/* Sites that agree stand together, so that groups show as blocks. Of many tasks, the subject comes
 * first, and then those nearest to it. */
static void arrange(State *state, const App *app)
{
    const Snapshot *snapshot = app->snapshot;
    const int subject = app->subject.task;
    for (int task = 0; task < snapshot->task_count; task++) {
        int place = task;
        for (;
             state->few && place > 0 &&
             bond_of(snapshot, subject, state->order[place - 1]) < bond_of(snapshot, subject, task);
             place--)
            state->order[place] = state->order[place - 1];
        state->order[place] = task;
    }
    if (state->measure == MEASURE_AGREEMENT && app->readout)
        memcpy(state->order, app->readout->kinship.order, sizeof state->order);
}

static void update(App *app, Pane *pane)
{
    State *state = pane->state;
    const Snapshot *snapshot = app->snapshot;
    const int tasks = snapshot->task_count;
    if (snapshot_listing_tasks(snapshot) < 2)
        return;
    if (!state->chosen)
        state->measure = measure_at_first(snapshot);
    const bool few = !app->zoomed && !snapshot->setup.split && tasks >= pane->inner.height;
    /* The cells keep their places under the user's cursor. */
    const bool settled = pane->active && few && state->few && state->arranged == tasks;
    state->few = few;
    state->arranged = tasks;
    if (!settled)
        arrange(state, app);
    if (!pane->active && state->rows.index == state->columns.index)
        state->columns.index = !state->rows.index;
    measures_prepare(&state->measures, app, state->measure);
    const Grid grid = grid_of(snapshot, pane->inner, few);
    cursor_fit(&state->rows, tasks, grid.rows);
    cursor_fit(&state->columns, tasks, grid.columns);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const int tasks = app->snapshot->task_count;
    if (snapshot_listing_tasks(app->snapshot) < min_int(tasks, 2)) {
        draw_placeholder(pen, "XCS and XCSCFC keep no Observed List, so they have no relatedness.");
        return;
    }
    if (tasks == 1) {
        draw_placeholder(pen, "Relatedness takes two tasks. Press w to add one.");
        return;
    }
    draw_legend(pane, pen->canvas);
    const Measure measure = ((const State *)pane->state)->measure;
    const MeasureName *name = &measure_names[measure];
    if (measure == MEASURE_RELSS)
        pane_retitle(pen, pane, "In common");
    if (!pane_note(pen, pane, "%s", name->full))
        pane_note(pen, pane, "%s", name->brief);
    draw_map(app, pane, pen);
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    const int tasks = app->snapshot->task_count;
    state->chosen |= action == ACTION_VARY;
    if (action == ACTION_VARY && measures_progress(&state->measures) < 1)
        measures_free(&state->measures);
    if (action == ACTION_VARY)
        state->measure = measure_after(state->measure, app->snapshot);
    else if (action == ACTION_INSPECT && state->rows.index == state->columns.index)
        app_tell(app, "A task is wholly related to itself. Choose a cell off the diagonal.");
    else if (action == ACTION_INSPECT)
        pair_page_open(app, state->order[state->rows.index], state->order[state->columns.index]);
    else if (sideways(action))
        state->columns.index = clamp_int(state->columns.index + sideways(action), 0, tasks - 1);
    else
        return cursor_act(&state->rows, action, tasks, pane->frame.height - 4);
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    State *state = pane->state;
    const bool same_row = cursor_pick(&state->rows, item / MAX_TASKS);
    return cursor_pick(&state->columns, item % MAX_TASKS) && same_row;
}

static void release(Pane *pane)
{
    measures_free(&((State *)pane->state)->measures);
}

static void select_quoted_pair(Text *out, Blank blank, const void *context)
{
    (void)out;
    State *state = ((const Pane *)context)->state;
    if (blank.kind != BLANK_RELSS)
        return;
    state->chosen = true;
    state->rows.index = blank.tasks[0];
    state->columns.index = blank.tasks[1];
}

static void point(App *app, Pane *pane, const TourStep *step)
{
    State *state = pane->state;
    state->chosen = strstr(step->say, "RelSS") != NULL;
    state->measure = MEASURE_RELSS;
    Text unused = {0};
    MxofError error;
    caption_expand(&unused, app->snapshot->scenario, step->say, select_quoted_pair, pane, &error);
    text_free(&unused);
}

const View relatedness_panel = {
    .title = "Relatedness",
    .hints = "Enter why|f measure",
    .about =
        "Each cell goes from its row's task to its column's, and f changes the measure. Of many "
        "tasks, the selected one and those nearest to it come first, and z shows all.\n\n"
        "RelSS is the paper's measure: the share of the CF-fitness in the row's Observed List "
        "that belongs to CFs which the column lists too. In the paper's method, the higher it "
        "is, the more often the row offers CFs. Tasks of one width start at 1, because every "
        "list begins as the raw attributes. It says what tasks have in common; panel 4 says "
        "who helped.\n\n"
        "For measured benefit, the scenario is run 24 times with every source, and 24 times "
        "with each one silent. A cell is the share of the column's mistakes that the row's "
        "CFs save, with a ? where its 95% interval includes 0.\n\n"
        "With data, 'drawn on' is the share of the column's read-out that rests on the row's "
        "rules. Among sites, agreement is the correlation of what each learns alone, and "
        "sites that agree stand together.",
    .state_size = sizeof(State),
    .draw = draw,
    .update = update,
    .act = act,
    .pick = pick,
    .point = point,
    .close = release,
};
