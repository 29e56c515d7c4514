/* The task network, and the selected task's links in figures. */
#include "tui/task_network.h"
#include "tui/views.h"
#include "tui/widgets.h"

enum { TABLE_WIDTH = 40, TABLE_FROM_WIDTH = 110 };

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

static void draw(App *app, Pane *pane, Pen *pen)
{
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
    (void)pane;
    const int step =
        sideways(action) + tabbed(action) + (action == ACTION_DOWN) - (action == ACTION_UP);
    app_cycle_task(app, step);
    if (action != ACTION_INSPECT)
        return step != 0;
    app->subject.partner = NO_TASK;
    app->subject.chart = CHART_RELSS;
    app_open(app, &charts_page);
    return true;
}

const View network_page = {
    .title = "Task network",
    .hints = "arrows task|Enter over time",
    .about =
        "The heatmap as a network, like the paper's Figure 10. An arrow from one task to another "
        "carries their RelSS: the higher it is, the more often the first may offer CFs to the "
        "second. Links too weak ever to pass Algorithm 1 are left out, so a task without arrows "
        "learns alone. With many tasks, only the selected one's strongest links are shown.",
    .draw = draw,
    .act = act,
    .pick = pick_task,
};
