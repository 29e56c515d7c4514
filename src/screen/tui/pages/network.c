/* The knowledge network: what each task is built on. */
#include "screen/draw/tree.h"
#include "screen/tui/knowledge.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

static void describe_task(const App *app, const Lineage *lineage, Pen *pen)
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

static void draw(const App *app, const Pane *pane, Pen *pen)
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
        pen_mark(&graph, places[task], task);
    describe_task(app, &lineage, &words);
    pane_note(pen, pane, "what is built on what, our own");
    pane_footnote(pen, pane, "━▶ a concept  ─▶ CFs and shapes  ? on its way");
}

static bool act(App *app, Pane *pane, Action action)
{
    (void)pane;
    const int step =
        sideways(action) + tabbed(action) + (action == ACTION_DOWN) - (action == ACTION_UP);
    app_cycle_task(app, step);
    if (action == ACTION_INSPECT)
        task_page_open(app);
    return step != 0 || action == ACTION_INSPECT;
}

const View network_page = {
    .title = "Knowledge network",
    .hints = "arrows task|Enter the task",
    .about = "The knowledge network, which the paper names as future work. Tasks join it as they "
             "are solved, one layer after what they are built on: the concepts in their answer, "
             "or else the earlier source whose CFs they adopted most.",

    .draw = draw,
    .act = act,
    .pick = pick_task,
};
