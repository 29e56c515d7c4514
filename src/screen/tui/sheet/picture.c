/* What answers the sheet's cells: the meaning of a formula, and its task's curve. */
#include <math.h>

#include "base/must.h"
#include "screen/tui/panels/arrows.h"
#include "screen/tui/panels/held_out.h"
#include "screen/tui/panels/race.h"
#include "screen/tui/sheet/sheet.h"
#include "screen/tui/story.h"
#include "screen/tui/task/parts.h"

enum { SURVEYED_GATES = 1 << 16, LEAST_HEIGHT_FOR_PICTURE = 6, LEAST_WIDTH_FOR_BOTH = 66 };

static void draw_share(Problem *problem, bool so_far, Pen *pen)
{
    int yes = 0;
    int all = 0;
    for (int i = 0; i < clamp_int(SURVEYED_GATES / problem->formula_store.count, 16, 1024); i++) {
        const Batch batch = problem_draw(problem, i, 0);
        yes += batch_count(batch_and(batch.truth, batch.labelled));
        all += batch_count(batch.labelled);
    }
    const double percent = 100.0 * yes / max_int(all, 1);
    pen_printf(pen, bold(ROLE_TEXT),
               so_far ? " so far, yes for %s %.0f%% " : " lit: yes, for %s %.0f%% ",
               percent < 1    ? "under"
               : percent > 99 ? "over"
                              : "about",
               fmin(fmax(percent, 1), 99));
}

/* Every input counts once, whichever of them the learner is shown. */
static void draw_meaning(const App *app, ProblemSpec spec, int task, bool so_far, Pen *pen)
{
    const Instance example = instance_confined(instance_at_random(spec.name), spec.names);
    spec.examples = 0;
    spec.surveys = NULL;
    Exhibit exhibit = {app, task, &example, .spec = spec};
    must(problem_init(&exhibit.problem, &spec, (DataSource){0}, 0, &(MxofError){0}));
    pen_move(pen, 0, 0);
    draw_share(&exhibit.problem, so_far, pen);
    Pen map = pen_within(pen, (Rect){0, 1, pen->width - 1, pen->height - 1});
    draw_truth_map(&exhibit, &map);
    exhibit_close(&exhibit);
}

static void draw_race(const App *app, const Pane *pane, int task, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    pen_text(pen, plain(ROLE_TEXT), " ");
    pen_cut(pen, bold(task_role(task)), task_name(snapshot, task), pen->width / 3);
    pen_text(pen, plain(ROLE_TEXT), " ");
    if (snapshot->setup.split) {
        held_out_draw_task(app, task, pen);
        return;
    }
    race_draw_standing(snapshot, task, pen);
    pen_text(pen, plain(ROLE_TEXT), " ");
    pen_newline(pen);
    const Arrow *help = story_help(snapshot, task);
    if (help && snapshot->measures_help && pen->height > LEAST_HEIGHT_FOR_PICTURE + 1)
        arrow_draw_briefly(app, help, pen);
    if (snapshot->tasks[task].changed_at)
        race_draw_since_change(snapshot, task, pen);
    Pen chart = pen_within(pen, (Rect){0, pen->y, pen->width, pen->height - pen->y});
    Text key = {0};
    race_draw_chart(app, task, &chart, &key, true);
    if (key.length)
        pane_footnote(pen, pane, "%s", text_string(&key));
    text_free(&key);
}

void sheet_draw_picture(const App *app, const Pane *pane, Pen *pen)
{
    const Sheet *sheet = pane->state;
    const Snapshot *snapshot = app->snapshot;
    if (pen->height < LEAST_HEIGHT_FOR_PICTURE)
        return;
    pen_repeat(pen, plain(ROLE_BORDER), U'─', pen->width);
    const bool typing = sheet_is_typing(app);
    const Scenario *draft =
        typing && sheet->edit.kind != EDIT_INPUTS ? sheet->preview.scenario : NULL;
    const int task =
        draft && sheet->edit.kind == EDIT_ADD ? draft->task_count - 1 : app->subject.task;
    const Setup setup = draft ? scenario_setup(draft) : snapshot->setup;
    const ProblemSpec spec = setup_task_at(&setup, min_int(task, setup.task_count - 1),
                                           round_up(snapshot->trial, draft ? snapshot->epoch : 1))
                                 .problem;
    int left = 0;
    if (spec.kind <= PROBLEM_FORMULA && (pen->width >= LEAST_WIDTH_FOR_BOTH || draft)) {
        left = pen->width >= LEAST_WIDTH_FOR_BOTH ? max_int(30, pen->width / 3) : pen->width;
        Pen meaning = pen_within(pen, (Rect){0, 0, left, pen->height});
        if (typing && sheet->edit.kind == EDIT_ADD && !draft)
            draw_placeholder(&meaning, "Its map comes as you type.");
        else
            draw_meaning(app, spec, task, typing && sheet->fault.error.status, &meaning);
    }
    Pen race = pen_within(pen, (Rect){left, 0, pen->width - left, pen->height});
    if (race.width)
        draw_race(app, pane, app->subject.task, &race);
}

void sheet_draw_progress(const Snapshot *snapshot, int task, Pen *pen)
{
    const TaskView *view = &snapshot->tasks[task];
    const int start = snapshot->setup.tasks[task].starts_at;
    const Stretch stretch = {snapshot->series.stride, start, start + view->trials, view->one_class};
    const int columns = pen_room(pen) - 2;
    for (int x = 0; view->trials && !snapshot->setup.split && x < columns; x++) {
        const float level =
            course_level(&snapshot->series.tasks[task].courses[0], stretch,
                         start + (int)((int64_t)view->trials * x / max_int(1, columns - 1)));
        pen_char(pen, plain(task_role(task)),
                 U'▁' + (uint32_t)clamp_int((int)((2 * level - 1) * 7), 0, 6));
    }
    if (view->phase == TASK_RETIRED)
        pen_right(pen, plain(ROLE_WARNING), columns > 0 ? "retired " : "", pen->width);
    else if (story_is_solved(view))
        pen_text(pen, bold(ROLE_GOOD), "✓");
}
