/* The knowledge network: a row for each part and task, with a wire to all that use it. */
#include <string.h>

#include "base/utf8.h"
#include "screen/draw/svg.h"
#include "screen/draw/tree.h"
#include "screen/tui/knowledge.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

enum { MARGIN = 8, SVG_COLUMNS = 110 };

typedef struct {
    Knowledge net;
    Cursor cursor;
    uint64_t key; /* of the chosen node; 0 until the user chooses */
} State;

/* Where the name next stands as a whole word, or NULL. */
static const char *find_word(const char *text, const char *name)
{
    for (; *text; text += max_int(1, (int)name_length(text)))
        if (!strncmp(text, name, strlen(name)) && name_length(text) <= strlen(name))
            return text;
    return NULL;
}

/* Those that the chosen node needs are lit. A number stands for its bits. */
static void draw_inputs(const App *app, const Knowledge *net, Pen *pen, int chosen, bool all)
{
    Text name = {0};
    pen_text(pen, plain(ROLE_MUTED), " inputs ");
    for (int i = 0; i < net->store->attributes && pen->x <= pen->width; i++, text_clear(&name)) {
        const InputGroup *group = names_group_of(app->snapshot->setup.formula_names, i);
        const bool whole = group && group->kind != GROUP_BOARD;
        literal_print(&name, without_parts(app_notation(app, net->store)), literal_of(i, false));
        bool lit = chosen < 0;
        for (int id = 0; id < net->count && !lit; id++)
            lit = net->nodes[chosen].needs[id] &&
                  (find_word(net->nodes[id].formula, text_string(&name)) ||
                   (group && find_word(net->nodes[id].formula, group->name)));
        if (lit || (all && (!whole || i == group->first + group->count - 1)))
            pen_printf(pen, lit ? bold(ROLE_TEXT) : plain(ROLE_MUTED), "%s ",
                       whole ? group->name : text_string(&name));
        i = lit && whole ? group->first + group->count - 1 : i;
    }
    pen_right(pen, plain(ROLE_MUTED), pen->x > pen->width ? "…" : "", pen->width);
    text_free(&name);
}

/* Of a row or the gap below it: those across, and over them those down, as far as there is room. */
static void draw_wires(const Knowledge *net, Pen *pen, int id, bool gap, int chosen)
{
    const KnowledgeNode *own = &net->nodes[id];

    const int pitch = clamp_int(pen->width / 4 / max_int(1, net->lanes), 1, 3);
    const int end = MARGIN + min_int(net->lanes * pitch, pen->width / 3);
    for (int i = gap * net->count; i < 2 * net->count; i++) {
        const int from = i % net->count;
        const KnowledgeNode *node = &net->nodes[from];
        const bool joins = !gap && (from == id || own->reads[from]);
        const uint32_t joint = from == id ? U'╭' : node->finder == id ? U'■' : U'●';
        pen->x = MARGIN + node->lane * pitch;
        if (!node->end || node->row > own->row || node->end < own->row + gap || pen->x >= end)
            continue;
        if (i < net->count)
            pen_repeat(pen, plain(own->end ? own->role : ROLE_BORDER), U'─',
                       joins * (end - pen->x));
        else
            pen_char(pen, plain(node->role), joins ? joint : from == chosen ? U'┃' : U'│');
    }
    pen->x = end;
}

/* The names in a formula have the colours of their wires. */
static void draw_row(const App *app, const Knowledge *net, Pen *pen, int id, int chosen)
{
    const KnowledgeNode *node = &net->nodes[id];
    const bool uses = chosen >= 0 && node->needs[chosen] && net->nodes[chosen].end;
    const Style style = bold(net->nodes[uses ? chosen : id].role);
    if (pen->y == 0 || (id < net->tasks) != (net->order[node->row - 1] < net->tasks))
        pen_text(pen, plain(ROLE_MUTED), id < net->tasks ? " tasks" : " parts");
    draw_wires(net, pen, id, false, chosen);
    draw_marker(pen, id == chosen);
    pen_name(pen, reversed_if(style, uses || id == chosen), node->name, net->name_width);
    const bool solved = id < net->tasks && app->snapshot->tasks[id].own.solved_at;
    pen_text(pen, plain(ROLE_MUTED), *node->formula ? " = " : solved ? " solved" : " not solved");
    const int end = pen->x + utf8_width(node->formula);
    formula_draw(pen, node->formula, pen_room(pen), false);
    for (int read = 0; read < net->count && end <= pen->width; read++) {
        const char *name = node->reads[read] ? net->nodes[read].name : NULL;
        for (const char *at = node->formula; name && (at = find_word(at, name)); at += strlen(name))
            pen_right(pen, bold(net->nodes[read].role), name, end - utf8_width(at + strlen(name)));
    }
    pen_mark(pen, (Rect){0, pen->y, pen->width, 1}, node->row);
}

/* It leaves the last line free. */
static void draw_network(const App *app, const Knowledge *net, Pen pen, int first, int chosen)
{
    const int step = 2 * net->rows < pen.height - 1 ? 2 : 1;
    Pen unseen = pen_within(&pen, (Rect){0, -1, pen.width, 1});
    draw_inputs(app, net, &unseen, chosen, true);
    if (app->shown.program) /* on data, the formulas say it better */
        draw_inputs(app, net, &pen, chosen, unseen.right < pen.width);
    pen = pen_within(&pen, (Rect){0, step, pen.width - 1, pen.height - step - 1});
    for (int y = first * step; y < net->rows * step && pen.y < pen.height; y++, pen_newline(&pen))
        if (y % step)
            draw_wires(net, &pen, net->order[y / step], true, chosen);
        else
            draw_row(app, net, &pen, net->order[y / step], chosen);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const State *state = pane->state;
    const Knowledge *net = &state->net;
    const int chosen = net->order[state->cursor.index];
    const int finder = net->nodes[chosen].finder;
    const char *used = net->store == &app->snapshot->pool.store ? "listed" : "used";
    draw_network(app, net, *pen, state->cursor.first, chosen);
    int users = 0;
    for (int task = 0; task < net->tasks; task++)
        users += task != chosen && net->nodes[task].needs[chosen];
    pen_move(pen, 1, pen->height - 1);
    if (users)
        pen_printf(pen, bold(ROLE_TEXT), "This is %s by %d task%s.", used, users, plural(users));
    if (finder != NO_TASK)
        pen_printf(pen, bold(ROLE_TEXT), " %s had it first.", net->nodes[finder].name);
    draw_scrollbar(pen, pane, state->cursor.first, pen->height - 2, net->rows);
    pane_note(pen, pane, "shared parts: %d", net->count - net->tasks);
    pane_footnote(pen, pane, "● %s here  ■ first %s here", used, used);
}

void knowledge_to_svg(Text *out, const Knowledge *net, const App *app, const char *title)
{
    Canvas canvas = {.glyphs = GLYPHS_UNICODE};
    canvas_reset(&canvas, SVG_COLUMNS, net->rows + 4);
    Pen pen = pen_on(&canvas, canvas_rect(&canvas));
    pen_printf(&pen, bold(ROLE_TEXT), " %s", title);
    draw_network(app, net, pen_within(&pen, (Rect){0, 2, pen.width, net->rows + 2}), 0, -1);
    svg_of_canvas(out, &canvas, &app->themes[app->theme]);
    canvas_free(&canvas);
}

/* The choice starts on the first part, unless a caption speaks of a task. */
static void update(App *app, Pane *pane)
{
    State *state = pane->state;
    const Knowledge *net = &state->net;
    knowledge_follow(&state->net, app);
    const bool on_part = !state->key && (!app->staged || app->subject.all_tasks);
    state->cursor.index = net->nodes[app->subject.task].row;
    for (int id = net->count - 1; id >= net->tasks; id--)
        if (on_part || net->nodes[id].key == state->key)
            state->cursor.index = net->nodes[id].row;
    cursor_fit(&state->cursor, net->rows, pane->inner.height - 2);
}

static bool pick(App *app, Pane *pane, int row)
{
    State *state = pane->state;
    const int id = state->net.order[row];
    state->key = id < state->net.tasks ? 1 : state->net.nodes[id].key;
    app->subject.task = id < state->net.tasks ? id : app->subject.task;
    return cursor_pick(&state->cursor, row);
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    const int id = state->net.order[state->cursor.index];
    const Literal tree = state->net.nodes[id].literal;
    if (cursor_act(&state->cursor, action, state->net.rows, pane->inner.height - 2))
        return pick(app, pane, state->cursor.index);
    if (action == ACTION_INSPECT && id < state->net.tasks)
        task_page_open(app);
    else if (action == ACTION_INSPECT && tree != NO_LITERAL && !literal_is_constant(tree))
        fragment_page_open_signed(app, state->net.store, tree);
    return action == ACTION_INSPECT;
}

static void release(Pane *pane)
{
    arena_free(&((State *)pane->state)->net.arena);
}

const View network_page = {
    .title = "Knowledge network",
    .hints = "↑↓ choose|Enter its tree, or the task",
    .about = "The knowledge network, which the paper names as future work. A part is what answers "
             "share, or without concepts a CF that two tasks list. Its wire leads to all that have "
             "it, even if they found it by themselves: panel 4 says who helped whom.",
    .state_size = sizeof(State),
    .draw = draw,
    .update = update,
    .act = act,
    .pick = pick,
    .close = release,
};
