/* The tasks as a network: by RelSS, or by what each is built on. */
#include "draw/tree.h"
#include "tui/knowledge.h"
#include "tui/task_network.h"
#include "tui/views.h"
#include "tui/widgets.h"

enum { TABLE_WIDTH = 40, TABLE_FROM_WIDTH = 110 };

typedef struct {
    bool switched; /* from the picture that suits the run */
} State;

static void draw_links(const Snapshot *snapshot, int task, Pen *pen)
{
    draw_task_in(pen, snapshot, task, 13, false);
    pen_text(pen, plain(ROLE_MUTED), "     RelSS   CFs adopted");
    pen_newline(pen);
    pen_printf(pen, plain(ROLE_MUTED), "%13s   to  from     by  from", "");
    for (int other = 0; other < snapshot->task_count; other++) {
        if (other == task)
            continue;
        pen_newline(pen);
        draw_task_in(pen, snapshot, other, 13, false);
        pen_printf(pen, plain(ROLE_TEXT), " %4.2f  %4.2f  %5d %5d",
                   (double)pool_relss(&snapshot->pool, task, other),
                   (double)pool_relss(&snapshot->pool, other, task),
                   journal_flow(&snapshot->journal, task, other).adopted,
                   journal_flow(&snapshot->journal, other, task).adopted);
    }
}

static void describe_heir(App *app, const Lineage *lineage, Pen *pen)
{
    const Pool *pool = &app->snapshot->pool;
    const LineageNode *node = &lineage->nodes[app->subject.task];
    const int concept = pool->lists[app->subject.task].concept;
    draw_task(pen, app->snapshot, app->subject.task);
    pen_text(pen, plain(ROLE_TEXT),
             node->by_concept     ? " is built on the concept"
             : node->parent_count ? " is built on CFs and shapes of"
             : node->solved       ? " found its answer from the inputs"
                                  : " is not solved yet");
    for (int i = 0; i < node->parent_count; i++)
        pen_printf(pen, bold(ROLE_TEXT), "%s%s", i ? ", " : " ",
                   lineage->nodes[node->parents[i]].name);
    pen_newline(pen);
    if (concept == NO_FRAGMENT)
        return;
    Text text = {0};
    literal_print(&text, app_notation(app, &pool->store), *store_operands(&pool->store, concept));
    pen_text(pen, plain(ROLE_MUTED), "= ");
    formula_draw(pen, text_string(&text), pen_room(pen), false);
    text_free(&text);
}

static void draw_knowledge(App *app, Pane *pane, Pen *pen)
{
    Lineage lineage;
    Rect places[MOST_LINEAGE_NODES];
    knowledge_of(&lineage, app->snapshot);
    Pen graph = pen_within(pen, (Rect){0, 1, pen->width, pen->height - 3});
    Pen words = pen_within(pen, (Rect){1, pen->height - 2, pen->width - 2, 2});
    if (lineage.layers == 0)
        draw_placeholder(&graph,
                         "Nothing is solved yet. Each task joins this picture as it gets there.");
    lineage_draw(&lineage, &graph, app->subject.task, places);
    for (int task = 0; task < app->snapshot->task_count; task++)
        app_mark(app, pane, &graph, places[task], task);
    describe_heir(app, &lineage, &words);
    pane_note(app, pane, "what is built on what, our own");
    pane_footnote(app, pane, "━▶ a concept  ─▶ CFs and shapes  ? on its way");
}

static bool shows_knowledge(const App *app, const Pane *pane)
{
    return knowledge_is_featured(app->snapshot) != ((const State *)pane->state)->switched;
}

static void draw(App *app, Pane *pane, Pen *pen)
{
    if (shows_knowledge(app, pane)) {
        draw_knowledge(app, pane, pen);
        return;
    }
    TaskNetwork tasks;
    task_network_init(&tasks, app->snapshot);
    const int table_width = pen->width >= TABLE_FROM_WIDTH ? TABLE_WIDTH : 0;
    Pen graph = pen_within(pen, (Rect){0, 0, pen->width - table_width, pen->height});
    Pen table = pen_within(pen, (Rect){graph.width, 1, table_width, pen->height - 1});
    network_draw(&tasks.network, &graph, app->subject.task);
    draw_links(app->snapshot, app->subject.task, &table);
    for (int task = 0; task < tasks.network.count; task++)
        app_mark(app, pane, &graph, network_node(&tasks.network, &graph, task), task);
    if (network_is_crowded(&tasks.network))
        pane_note(app, pane, "the 3 strongest links to and from ▸");
    pane_footnote(app, pane, "RelSS in its source's colour: dotted from %.2g, solid from 0.5",
                  (double)tasks.network.least);
}

static bool act(App *app, Pane *pane, Action action)
{
    ((State *)pane->state)->switched ^= action == ACTION_VARY;
    const int step =
        sideways(action) + tabbed(action) + (action == ACTION_DOWN) - (action == ACTION_UP);
    app_cycle_task(app, step);
    if (action != ACTION_INSPECT)
        return step != 0 || action == ACTION_VARY;
    if (shows_knowledge(app, pane)) {
        task_page_open(app);
        return true;
    }
    app->subject.partner = NO_TASK;
    app->subject.chart = CHART_RELSS;
    app_open(app, &charts_page);
    return true;
}

const View network_page = {
    .title = "Task network",
    .hints = "arrows task|f RelSS or knowledge|Enter more",
    .about =
        "The heatmap as a network, like the paper's Figure 10. An arrow from one task to another "
        "carries their RelSS: the higher it is, the more often the first may offer CFs to the "
        "second. Links too weak ever to pass Algorithm 1 are left out, so a task without arrows "
        "learns alone. With many tasks, only the selected one's strongest links are shown.\n\nf "
        "shows the knowledge network instead, which the paper names as future work. Tasks join it "
        "as they are solved, one layer after what they are built on: the concepts in their answer, "
        "or else the earlier source whose CFs they adopted most.",
    .state_size = sizeof(State),
    .draw = draw,
    .act = act,
    .pick = pick_task,
};
