/* Two notions of relatedness side by side: ASELM's choice of tasks, and mXOF's live RelSS. */
#include "screen/tui/pages/aselm_stages.h"
#include "screen/tui/widgets.h"

enum { WIDEST_CELL = 12, NARROWEST_CELL = 6 };

static bool is_measured(const AselmScene *scene, int source, int main)
{
    const Pool *pool = &scene->app->snapshot->pool;
    return source != main && pool->lists[source].count && pool->lists[main].count;
}

static bool is_chosen(const AselmScene *scene, int source, int main)
{
    return task_set_has(scene->job->choices[main], source);
}

static void draw_means(const AselmScene *scene, Pen *pen)
{
    const Snapshot *snapshot = scene->app->snapshot;
    double sums[2] = {0, 0};
    int counts[2] = {0, 0};
    for (int pair = 0; pair < snapshot->task_count * snapshot->task_count; pair++) {
        const int source = pair / snapshot->task_count;
        const int main = pair % snapshot->task_count;
        if (!is_measured(scene, source, main) || !task_set_has(scene->job->designed, main))
            continue;
        sums[is_chosen(scene, source, main)] += (double)pool_relss(&snapshot->pool, source, main);
        counts[is_chosen(scene, source, main)]++;
    }
    for (int chosen = 1; chosen >= 0; chosen--)
        if (counts[chosen])
            pen_wrapf(pen, bold(chosen ? ROLE_GOOD : ROLE_MUTED),
                      "Mean RelSS of the %d pair%s that ASELM %s: %.2f", counts[chosen],
                      plural(counts[chosen]), chosen ? "selects" : "leaves",
                      sums[chosen] / counts[chosen]);
}

static void draw_cell(const AselmScene *scene, int source, int main, int width, Pen *pen)
{
    const int left = pen->x;
    const bool chosen = is_chosen(scene, source, main);
    if (is_measured(scene, source, main)) {
        const float relss = pool_relss(&scene->app->snapshot->pool, source, main);
        pen_printf(pen, heat_style(pen->canvas, relss), "%*.2f", width - 2, (double)relss);
    } else {
        pen_printf(pen, plain(ROLE_BORDER), "%*s", width - 2, source == main ? "\\" : "-");
    }
    pen_text(pen, reversed_if(bold(ROLE_TEXT), chosen),
             chosen                                                       ? "✓"
             : source == main || task_set_has(scene->job->designed, main) ? " "
                                                                          : "?");
    pen->x = left + width;
}

void aselm_draw_agreement(const AselmScene *scene, Pen *pen)
{
    const Snapshot *snapshot = scene->app->snapshot;
    const int tasks = snapshot->task_count;
    const int label = max_int(13, task_name_width(snapshot, 16) + 1);
    const int width = clamp_int((pen->width - label) / tasks, NARROWEST_CELL, WIDEST_CELL);
    pen_wrap(pen, plain(ROLE_TEXT),
             "Each row is a main task. ✓ marks the secondary tasks that ASELM selects for it, by "
             "their labels. The number is mXOF's RelSS from that task to it, right now, by the CFs "
             "that they share.");
    draw_means(scene, pen);
    pen_newline(pen);
    pen_name(pen, plain(ROLE_MUTED), "main↓ from→", label);
    for (int source = 0; source < tasks; source++, pen->x += 2) {
        pen->x--;
        draw_task_right(pen, snapshot, source, width - 1);
    }
    for (int main = 0; main < tasks; main++) {
        pen_newline(pen);
        draw_marker(pen, main == scene->job->main);
        draw_task_in(pen, snapshot, main, label - 1, false);
        for (int source = 0; source < tasks; source++)
            draw_cell(scene, source, main, width, pen);
    }
}
