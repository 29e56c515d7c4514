/* Why two tasks are as related as they are: Eq. 4 with the live numbers, and their two OLs. */
#include "screen/draw/tree.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

enum { SHOWN_TERMS = 6 };

typedef enum { BUTTON_CHART, BUTTON_EXPERIMENT, BUTTONS } Button;

typedef struct {
    int tasks[2];
    Cursor button;
} State;

static void draw_sum(Pen *pen, const Pool *pool, int task, int also_in)
{
    int terms = 0;
    const SharedCf *cfs;
    for (int i = 0, count = pool_counted(pool, task, &cfs); i < count; i++) {
        const SharedCf cf = cfs[i];
        if (pool_fitness(pool, cf.fragment, also_in) > 0 && terms++ < SHOWN_TERMS &&
            pen_room(pen) > 16)
            pen_printf(pen, plain(ROLE_MUTED), "%s%s", terms > 1 ? " + " : " = ",
                       numeral_fitness(cf.fitness).text);
        else if (pool_fitness(pool, cf.fragment, also_in) > 0)
            terms = SHOWN_TERMS + 1;
    }
    if (terms > SHOWN_TERMS)
        pen_text(pen, plain(ROLE_MUTED), " + …");
    pen_newline(pen);
}

static void draw_equation(Pen *pen, const Snapshot *snapshot, int source, int target)
{
    const Pool *pool = &snapshot->pool;
    const Overlap common = pool_overlap(pool, source, target);
    const double total = pool_total_fitness(pool, source);
    pen_text(pen, plain(ROLE_TEXT), "RelSS(");
    draw_task(pen, snapshot, source);
    pen_text(pen, plain(ROLE_TEXT), ", ");
    draw_task(pen, snapshot, target);
    pen_printf(pen, plain(ROLE_TEXT), ") = %.4f / %.4f = ", (double)common.source_fitness, total);
    pen_printf(pen, bold(ROLE_ACCENT), "%.2f", (double)pool_relss(pool, source, target));
    pen_newline(pen);
    pen_printf(pen, plain(ROLE_GOOD), "  ◆ %3d shared  %.4f", common.count,
               (double)common.source_fitness);
    draw_sum(pen, pool, source, target);
    pen_printf(pen, plain(ROLE_TEXT), "    %3d in all  %.4f",
               pool_counted(pool, source, &(const SharedCf *){NULL}), total);
    draw_sum(pen, pool, source, source);
}

static void draw_list(const App *app, Pen *pen, int task, int other, Rect column)
{
    const Pool *pool = &app->snapshot->pool;
    pen_move(pen, column.x, column.y);
    draw_task_in(pen, app->snapshot, task, column.width, false);
    const SharedCf *cfs;
    for (int i = 0, count = pool_counted(pool, task, &cfs); i < count; i++) {
        const SharedCf cf = cfs[i];
        const bool shared = pool_fitness(pool, cf.fragment, other) > 0;
        pen_move(pen, column.x, column.y + 1 + i);
        pen_printf(pen, plain(shared ? ROLE_GOOD : ROLE_MUTED), "%s %s ", shared ? "◆" : " ",
                   numeral_fitness(cf.fitness).text);
        if (pen_shows(pen, 1))
            fragment_draw(pen, app_notation(app, &pool->store), cf.fragment, column.width - 8,
                          false);
    }
}

/* The answers and parts that both have, each with what it stands for. */
static void draw_common_parts(const App *app, Pen *pen, const int tasks[2])
{
    const Pool *pool = &app->snapshot->pool;
    const SharedCf *cfs;
    for (int i = 0, count = pool_counted(pool, tasks[0], &cfs), shown = 0; i < count; i++) {
        const int id = cfs[i].fragment;
        if (pool->store.fragments[id].op != OP_CONCEPT || leaf_is_test(&pool->store, id) ||
            !(pool_fitness(pool, id, tasks[1]) > 0))
            continue;
        Text text = {0};
        fragment_print(&text, app_notation(app, &pool->store), id);
        text_add(&text, " = ");
        literal_print(&text, app_notation(app, &pool->store), *store_operands(&pool->store, id));
        if (shown++ == 0)
            pen_wrap(pen, bold(ROLE_TEXT), "Both are built on");
        pen_wrap(pen, plain(ROLE_GOOD), text_string(&text));
        text_free(&text);
    }
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const int *tasks = ((const State *)pane->state)->tasks;
    if (max_int(tasks[0], tasks[1]) >= snapshot->task_count ||
        !snapshot->pool.lists[tasks[0]].count || !snapshot->pool.lists[tasks[1]].count) {
        draw_placeholder(pen, "One of these tasks has no Observed List at this moment.");
        return;
    }
    draw_buttons(pen, (const char *const[]){"Over time", "Did it help?", NULL},
                 ((const State *)pane->state)->button.index);
    draw_common_parts(app, pen, tasks);
    pen_wrap(pen, plain(ROLE_MUTED),
             "Eq. 4: RelSS(a, b) = a's fitness in the CFs that both list / all a's fitness");
    for (int i = 0; i < 2; i++) {
        pen->y++;
        draw_equation(pen, snapshot, tasks[i], tasks[!i]);
    }
    const int top = pen->y + 1;
    const int width = min_int(pen->width / 2, 70);
    for (int i = 0; i < 2; i++)
        draw_list(app, pen, tasks[i], tasks[!i], (Rect){i * width, top, width - 1, 0});
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    const int *tasks = state->tasks;
    state->button.index = clamp_int(state->button.index + sideways(action), 0, BUTTONS - 1);
    if (action != ACTION_INSPECT || max_int(tasks[0], tasks[1]) >= app->snapshot->task_count)
        return sideways(action) != 0;
    if (state->button.index == BUTTON_EXPERIMENT) {
        experiment_page_open_source(app, tasks[0], tasks[1]);
        return true;
    }
    app->subject.task = tasks[0];
    app->subject.partner = tasks[1];
    app->subject.chart = CHART_RELSS;
    app_open(app, &charts_page);
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    ((State *)pane->state)->button.index = item;
    return true;
}

static const View pair_page = {
    .title = "Why related?",
    .hints = "←→ Enter choose|↑↓ scroll",
    .about = "These are the two tasks' Observed Lists, with ◆ on each CF that both hold. To get "
             "RelSS from one task to the other, add up the first task's fitness for the shared "
             "CFs, and divide by its fitness for all of its CFs. The shared CFs are the same both "
             "ways, but each task values them differently, so the two directions differ. "
             "Under auto, a list also counts the answers and shared parts within its CFs.",
    .state_size = sizeof(State),
    .scrolls = true,
    .draw = draw,
    .act = act,
    .pick = pick,
};

void pair_page_open(App *app, int source, int target)
{
    *(State *)app_open(app, &pair_page) = (State){.tasks = {source, target}};
}
