#include "screen/tui/panels/wave.h"

#include "screen/tui/widgets.h"

enum { NARROWEST_CELL = 9, LONGEST_NAME = 10 };

static int columns_for(int tasks, Rect area)
{
    return (tasks + area.height - 1) / max_int(1, area.height);
}

bool wave_is_needed(int tasks, Rect area)
{
    return tasks > area.height && area.height > 0 &&
           area.width / columns_for(tasks, area) >= NARROWEST_CELL;
}

void wave_draw(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const int width = pen->width / columns_for(snapshot->task_count, pane->inner);
    const int names = task_name_width(snapshot, min_int(LONGEST_NAME, width - 4));
    int solved[2] = {0, 0};
    for (int task = 0; task < snapshot->task_count; task++) {
        const TaskView *view = &snapshot->tasks[task];
        const Rect rect = {task / pen->height * width, task % pen->height, width, 1};
        pen_move(pen, rect.x, rect.y);
        draw_marker(pen, task == app->subject.task);
        pen_name(pen, view->own.solved_at ? bold(ROLE_GOOD) : plain(ROLE_MUTED),
                 task_name(snapshot, task), names);
        pen->x++;
        if (view->own.solved_at)
            pen_repeat(pen, plain(ROLE_GOOD), view->twin.solved_at ? U'▒' : U'█',
                       width - names - 2);
        else
            pen_bar(pen, plain(ROLE_WARNING), 2 * view->balanced - 1, width - names - 2);
        pen_mark(pen, rect, task);
        solved[0] += view->own.solved_at > 0;
        solved[1] += view->twin.solved_at > 0;
    }
    pane_note(pen, pane, "█ %d of %d solved", solved[0], snapshot->task_count);
    if (snapshot->twinned)
        pane_footnote(pen, pane, "▒ %d solved %s too", solved[1], twin_name(snapshot));
}
