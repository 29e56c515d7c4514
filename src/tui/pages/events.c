/* The run's notable events, as places to jump to. */
#include "tui/views.h"
#include "tui/widgets.h"

static void draw(App *app, Pane *pane, Pen *pen)
{
    static const struct {
        Role role;
        const char *mark;
    } kinds[] = {{ROLE_GOOD, "✓"}, {ROLE_WARNING, "◆"}, {ROLE_MUTED, "○"}, {ROLE_TEXT, "←"}};
    const Snapshot *snapshot = app->snapshot;
    const Timeline *timeline = &snapshot->timeline;
    Cursor *cursor = pane->state;
    cursor_fit(cursor, timeline->count, pen->height);
    for (int i = cursor->first; i < timeline->count && pen->y < pen->height;
         i++, pen_newline(pen)) {
        const TimelineEvent *entry = &timeline->items[i];
        draw_marker(pen, i == cursor->index);
        pen_printf(pen, plain(ROLE_MUTED), "%s%10s  ",
                   entry->trial == snapshot->trial ? "now" : "   ",
                   numeral_grouped(entry->trial).text);
        pen_printf(pen, plain(kinds[entry->kind].role), "%s ", kinds[entry->kind].mark);
        pen_cut(pen, reversed_if(plain(kinds[entry->kind].role), i == cursor->index), entry->text,
                pen_room(pen) - 1);
        app_mark(app, pane, pen, (Rect){0, pen->y, pen->width, 1}, i);
    }
    pane_footnote(app, pane, "of adoptions, only each built CF's first, by any task");
    if (!timeline->count)
        draw_placeholder(pen, "Nothing notable has happened yet.");
    draw_scrollbar(app, pane, cursor->first, pen->height, timeline->count);
}

static bool act(App *app, Pane *pane, Action action)
{
    const Timeline *timeline = &app->snapshot->timeline;
    Cursor *cursor = pane->state;
    if (action != ACTION_INSPECT || cursor->index >= timeline->count)
        return cursor_act(cursor, action, timeline->count, pane->frame.height - 2);
    app_order(app, ORDER_SEEK, timeline->items[cursor->index].trial);
    app_tell(app, "%s", timeline->items[cursor->index].text);
    app_close(app);
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    return cursor_pick(pane->state, item);
}

const View events_page = {
    .title = "Events",
    .hints = "Enter go there|p pause at events",
    .about =
        "The moments worth a look: a task or its twin is solved, a task joins or changes, or a "
        "built CF is adopted from another task for the first time. Enter takes the whole screen to "
        "that moment, and End returns to the present. From any view, { and } jump between these.",
    .state_size = sizeof(Cursor),
    .draw = draw,
    .act = act,
    .pick = pick,
};
