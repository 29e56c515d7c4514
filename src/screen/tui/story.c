#include "screen/tui/story.h"

#include <math.h>
#include <stdlib.h>

#include "base/number.h"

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

void story_sum_up(const Snapshot *snapshot, Pen *pen)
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
    const long percent = lround(100 * (1 - mistakes[0] / fmax(1, mistakes[1])));
    const bool measured = snapshot->measures_help && mistakes[1] > 0;
    Text text = {0};
    for (int clauses = 4;
         clauses >= 0 &&
         (!text.length || wrapped_height(text_string(&text), pen->width) > pen->height);
         clauses--) {
        text_clear(&text);
        text_printf(&text, "%d of %d solved", solved[0], snapshot->task_count);
        if (clauses > 0 && snapshot->twinned)
            text_printf(&text, "; %s, %d", twin_name(snapshot), solved[1]);
        if (clauses > 1 && measured)
            text_printf(&text,
                        percent < 0 ? ". Help cost %ld%% more mistakes"
                                    : ". Help saved %ld%% of all mistakes",
                        labs(percent));
        if (clauses > 3 && measured && notable[0] && percent >= 0)
            text_printf(&text, ", over 10%% for %d task%s", notable[0], plural(notable[0]));
        if (clauses > 2 && measured && notable[1])
            text_printf(&text, "; %d harmed", notable[1]);
        text_add(&text, ".");
    }
    pen_wrap(pen, bold(ROLE_TEXT), text_string(&text));
    text_free(&text);
}
