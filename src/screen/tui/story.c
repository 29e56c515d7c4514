#include "screen/tui/story.h"

#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "screen/tui/widgets.h"

bool story_is_plain(const Snapshot *snapshot)
{
    const Journal *journal = &snapshot->journal;
    for (int i = 0; i < journal->transfer_count; i++)
        if (arrival_was_auditioned(&journal->transfers[i].arrival))
            return true;
    const bool off = snapshot->transfer == TRANSFER_OFF && snapshot->scenario->attribute_names &&
                     !snapshot->scenario->tour_count;
    return !snapshot->setup.split &&
           (off || snapshot->transfer == TRANSFER_AUTO || snapshot->transfer == TRANSFER_ANALOGY) &&
           snapshot_listing_tasks(snapshot) > 1;
}

const Arrow *story_help(const Snapshot *snapshot, int task)
{
    for (int i = 0; i < snapshot->arrows.count; i++)
        if (snapshot->arrows.items[i].target == task && snapshot->arrows.items[i].loan != NO_LOAN)
            return &snapshot->arrows.items[i];
    return NULL;
}

const Listing *story_find(const Snapshot *snapshot, int task)
{
    const Journal *journal = &snapshot->journal;
    const Listing *best = NULL;
    float most = 0;
    for (int i = 0; i < journal->listing_count; i++) {
        const Listing *listing = &journal->listings[i];
        const int shared =
            listing->own_find && listing->task == task
                ? store_find(&snapshot->pool.store, &journal->store, listing->fragment)
                : NO_FRAGMENT;
        const float fitness =
            shared == NO_FRAGMENT ? 0 : pool_fitness(&snapshot->pool, shared, task);
        best = listing->own_find && listing->task == task && (fitness > most || most == 0) ? listing
                                                                                           : best;
        most = larger(fitness, most);
    }
    return best;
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

typedef struct {
    int solved[2];      /* of the tasks and of their twins */
    double mistakes[2]; /* likewise */
    int helped, harmed;
} Census;

static Census census_of(const Snapshot *snapshot)
{
    Census census = {0};
    for (int task = 0; task < snapshot->task_count; task++) {
        const TaskView *view = &snapshot->tasks[task];
        for (int twin = 0; twin < 2; twin++) {
            census.solved[twin] += (twin ? view->twin : view->own).solved_in > 0;
            census.mistakes[twin] += (twin ? view->twin : view->own).mistakes;
        }
        census.helped += view_saving(view) >= NOTABLE_SAVING;
        census.harmed += view_saving(view) <= -NOTABLE_SAVING;
    }
    return census;
}

void story_sum_up(const Snapshot *snapshot, Pen *pen)
{
    const Census census = census_of(snapshot);
    const Style style = bold(ROLE_TEXT);
    pen_printf(pen, style, "%d of %d tasks solved", census.solved[0], snapshot->task_count);
    if (snapshot->twinned)
        draw_if_room(pen, style, "; %s, %d", twin_name(snapshot), census.solved[1]);
    pen_text(pen, style, ".");
    if (!snapshot->measures_help || census.mistakes[1] == 0)
        return;
    const long percent = lround(100 * (1 - census.mistakes[0] / census.mistakes[1]));
    draw_if_room(pen, style,
                 percent < 0 ? " Help cost %ld%% more mistakes."
                             : " Help saved %ld%% of all mistakes.",
                 labs(percent));
    pen_newline(pen);
    pen_printf(pen, style, "%d helped, %d harmed", census.helped, census.harmed);
    draw_if_room(pen, style, ", %d much as if alone",
                 snapshot->task_count - census.helped - census.harmed);
    pen_text(pen, style, ".");
}
