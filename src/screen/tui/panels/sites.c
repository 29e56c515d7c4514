#include "screen/tui/panels/sites.h"

#include <math.h>

#include "base/utf8.h"
#include "screen/tui/views.h"

#define NOTABLE_PULL 0.3F
#define NEAR_PULL 0.25F /* below the strongest */
#define NOTABLE_ODDS 1.4

bool sites_answer_without_rules(const App *app)
{
    const Snapshot *snapshot = app->snapshot;
    if (app->readout || !snapshot->setup.shared_readout)
        return app->readout && app->readout->effects;
    const ReadoutPlan plan = predictor_readout_plan(&snapshot->setup, snapshot->trial);
    return readout_plan_pools_sites(&plan);
}

/* The strongest first, as far as there is room. Returns how many there are. */
static int draw_sources(const App *app, int site, int sign, const char *lead, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const float *pulls = app->readout->pulls + site * snapshot->task_count;
    int order[MAX_TASKS];
    float least = NOTABLE_PULL;
    for (int other = 0; other < snapshot->task_count; other++)
        least = other == site ? least : larger(least, (float)sign * pulls[other] - NEAR_PULL);
    int count = 0;
    for (int other = 0; other < snapshot->task_count; other++) {
        if (other == site || (float)sign * pulls[other] < least)
            continue;
        int place = count++;
        for (; place > 0 && fabsf(pulls[order[place - 1]]) < fabsf(pulls[other]); place--)
            order[place] = order[place - 1];
        order[place] = other;
    }
    if (count > 1 && count == snapshot->task_count - 1) {
        pen_printf(pen, plain(ROLE_TEXT), " draws on all the others%s",
                   sign < 0 ? " in reverse" : "");
        return count;
    }
    for (int i = 0; i < count; i++) {
        if (i &&
            utf8_width(task_name(snapshot, order[i])) + 15 * (i + 1 < count) + 2 > pen_room(pen)) {
            pen_printf(pen, plain(ROLE_TEXT), " and %d more", count - i);
            break;
        }
        pen_text(pen, plain(ROLE_TEXT), i ? ", " : lead);
        draw_task(pen, snapshot, order[i]);
    }
    return count;
}

static void draw_effects(const App *app, int site, Pen *pen)
{
    const json_t *effects = json_object_get(app->readout->effects, "effects");
    int shown = 0;
    pen->x = 3;
    for (int i = 0; i < json_count(effects); i++) {
        const json_t *effect = json_item(effects, i);
        const double odds = json_number_value(json_item(json_object_get(effect, "by_site"), site));
        if (fmax(odds, 1 / odds) >= NOTABLE_ODDS && odds > 0)
            shown += draw_if_room(pen, plain(odds > 1 ? ROLE_GOOD : ROLE_BAD), "%s %s%.1f   ",
                                  json_text_at(effect, "if"), odds > 1 ? "×" : "÷",
                                  fmax(odds, 1 / odds));
    }
    if (!shown)
        pen_text(pen, plain(ROLE_MUTED), "no clear effect");
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    if (!app->readout) {
        draw_placeholder(pen, "The sites' read-out is fitted once the run has begun.");
        return;
    }
    const int shown = clamp_int(pen->height / 2, 1, snapshot->task_count);
    const int first = min_int(app->subject.task, snapshot->task_count - shown);
    for (int site = first; site < first + shown; site++, pen_newline(pen)) {
        pen_mark(pen, (Rect){0, pen->y, pen->width, 2}, site);
        draw_marker(pen, site == app->subject.task);
        draw_task(pen, snapshot, site);
        const bool alike = draw_sources(app, site, 1, " draws most on ", pen);
        if (!draw_sources(app, site, -1, alike ? "; in reverse, on " : " draws in reverse on ",
                          pen) &&
            !alike)
            pen_text(pen, plain(ROLE_TEXT), " learns mostly by itself");
        pen_newline(pen);
        draw_effects(app, site, pen);
    }
    draw_scrollbar(pen, pane, first, shown, snapshot->task_count);
    pane_note(pen, pane, "no transfer changes an answer");
    const TaskSpec *spec = &snapshot->scenario->tasks[app->subject.task];
    pane_footnote(pen, pane, "what each test does to the odds of %s",
                  snapshot->scenario->data.tasks_by ? task_class_name(spec, true) : "yes");
}

static bool act(App *app, Pane *pane, Action action)
{
    Cursor cursor = {app->subject.task, 0};
    const bool moved =
        cursor_act(&cursor, action, app->snapshot->task_count, pane->inner.height / 2);
    app->subject.task = cursor.index;
    if (action == ACTION_INSPECT)
        task_page_open(app);
    return moved || action == ACTION_INSPECT;
}

const View sites_view = {
    .title = "Sites",
    .hints = "Enter the site",
    .about =
        "These sites have their answers from neurons that they share, so no bred rule and no "
        "transfer matters. Each site's weights are drawn towards those of the sites named beside "
        "it.\n\nUnder it is the factor by which each test changes the odds there. Only tests "
        "whose effect is beyond chance at some sites are shown.",
    .draw = draw,
    .act = act,
    .pick = pick_task,
};
