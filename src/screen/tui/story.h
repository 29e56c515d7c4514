/* What the overview tells: who learned what from whom, and which tasks matter just now. */
#ifndef MXOF_SCREEN_TUI_STORY_H
#define MXOF_SCREEN_TUI_STORY_H

#include "screen/draw/pen.h"
#include "screen/live/snapshot.h"

/* A smaller share of a twin's mistakes is often luck. */
#define NOTABLE_SAVING 0.1

/* Whether the overview leads with answers and help, not with the paper's lists: tasks take CFs by
 * audition, or transfer is off among named inputs outside a lesson. */
bool story_is_plain(const Snapshot *snapshot);

/* The largest arrow into a task, or NULL if it took nothing. */
const Arrow *story_help(const Snapshot *snapshot, int task);

/* Of what a task has built by itself the fittest that it still lists, or else the last; or NULL. */
const Listing *story_find(const Snapshot *snapshot, int task);

/* The CF that stands for an arrow, which must have one. */
static inline const Loan *story_loan(const Snapshot *snapshot, const Arrow *arrow)
{
    return &snapshot->journal.help.accounts[arrow->target].loans[arrow->loan];
}

/* Blind picks may bring only inputs, and CFs that the task had. */
static inline bool story_passed_a_cf(const Snapshot *snapshot, const Arrow *arrow)
{
    return arrow->loan != NO_LOAN &&
           story_loan(snapshot, arrow)->fragment >= snapshot->journal.help.store.attributes;
}

/* The tasks, those that have changed first, and then by the effect that help has had. */
void story_rank(const Snapshot *snapshot, int order[MAX_TASKS]);

/* One that is being helped, or else the first by rank. */
int story_lead(const Snapshot *snapshot);

/* What has happened to all tasks, in two lines. */
void story_sum_up(const Snapshot *snapshot, Pen *pen);

/* Whether it has been solved since it last changed, and has stayed so. */
static inline bool story_is_solved(const TaskView *view)
{
    return view->own.solved_in && view->balanced >= 0.95;
}

#endif
