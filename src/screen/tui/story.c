#include "screen/tui/story.h"

#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "screen/draw/pen.h"

bool story_has_auditions(const Snapshot *snapshot)
{
    const Journal *journal = &snapshot->journal;
    for (int i = 0; i < journal->transfer_count; i++)
        if (arrival_was_auditioned(&journal->transfers[i].arrival))
            return true;
    return !snapshot->setup.split &&
           (snapshot->transfer == TRANSFER_AUTO || snapshot->transfer == TRANSFER_ANALOGY) &&
           snapshot_listing_tasks(snapshot) > 1;
}

const Arrow *story_help(const Snapshot *snapshot, int task)
{
    for (int i = 0; i < snapshot->arrows.count; i++)
        if (snapshot->arrows.items[i].target == task && snapshot->arrows.items[i].loan != NO_LOAN)
            return &snapshot->arrows.items[i];
    return NULL;
}

/* Where help has had no effect, a task that is still learning says most. */
static double interest_of(const Snapshot *snapshot, int task)
{
    const TaskView *view = &snapshot->tasks[task];
    const bool learning = view->phase == TASK_LEARNING && !story_is_solved(view);
    return (snapshot->measures_help ? abs(view->twin.mistakes - view->own.mistakes)
                                    : view->received > 0) +
           (view->changed_at ? MAX_TRIALS : 0) + 0.5 * learning;
}

void story_rank(const Snapshot *snapshot, int order[MAX_TASKS])
{
    for (int task = 0; task < snapshot->task_count; task++) {
        int place = task;
        for (; place > 0 && interest_of(snapshot, order[place - 1]) < interest_of(snapshot, task);
             place--)
            order[place] = order[place - 1];
        order[place] = task;
    }
}

int story_lead(const Snapshot *snapshot)
{
    int lead = 0;
    for (int task = 0; task < snapshot->task_count; task++) {
        const TaskView *view = &snapshot->tasks[task];
        if (view->phase == TASK_LEARNING && !view->own.solved_in &&
            (view->received || view->changed_at) && !snapshot_finished(snapshot))
            return task;
        lead = interest_of(snapshot, task) > interest_of(snapshot, lead) ? task : lead;
    }
    return lead;
}

/* Puts a clause before the full stop, if there is room. */
static void add_clause(Text *out, Text *clause, int width, int lines)
{
    Text longer = {0};
    text_printf(&longer, "%.*s%s.", (int)out->length - 1, text_string(out), text_string(clause));
    if (wrapped_height(text_string(&longer), width) <= lines) {
        text_clear(out);
        text_add(out, text_string(&longer));
    }
    text_free(&longer);
    text_free(clause);
}

void story_sum_up(Text *out, const Snapshot *snapshot, int width, int lines)
{
    int solved[2] = {0, 0};
    int notable[2] = {0, 0};
    double mistakes[2] = {0, 0};
    for (const TaskView *view = snapshot->tasks; view < snapshot->tasks + snapshot->task_count;
         view++) {
        for (int twin = 0; twin < 2; twin++) {
            solved[twin] += (twin ? view->twin : view->own).solved_in > 0;
            mistakes[twin] += (twin ? view->twin : view->own).mistakes;
        }
        notable[view_saving(view) < 0] += fabs(view_saving(view)) >= NOTABLE_SAVING;
    }
    text_printf(out, "%d of %d solved", solved[0], snapshot->task_count);
    if (snapshot->twinned)
        text_printf(out, "; %s, %d", twin_name(snapshot), solved[1]);
    text_add(out, ".");
    if (!snapshot->measures_help || mistakes[1] == 0)
        return;
    const long percent = lround(100 * (1 - mistakes[0] / mistakes[1]));
    Text clause = {0};
    text_printf(&clause,
                percent < 0 ? ". Help cost %ld%% more mistakes"
                            : ". Help saved %ld%% of all mistakes",
                labs(percent));
    add_clause(out, &clause, width, lines);
    if (notable[0] && percent >= 0)
        text_printf(&clause, ", over 10%% for %d task%s", notable[0], plural(notable[0]));
    add_clause(out, &clause, width, lines);
    if (notable[1])
        text_printf(&clause, "; %d harmed", notable[1]);
    add_clause(out, &clause, width, lines);
}
