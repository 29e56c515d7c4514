/* What the overview tells: who learned what from whom, and which task matters just now. */
#ifndef MXOF_SCREEN_TUI_STORY_H
#define MXOF_SCREEN_TUI_STORY_H

#include "screen/live/snapshot.h"

/* Whether tasks take CFs by audition, so that each transfer has a reason to show. */
bool story_has_auditions(const Snapshot *snapshot);

/* The task that has explained most of this one's mistakes, or NO_TASK. */
int story_helper(const Snapshot *snapshot, int task);

/* One that is being helped, or else has gained most on its twin, or else is still learning. */
int story_lead(const Snapshot *snapshot);

/* The transfer that best stands for what went from one source to one target, or NULL. */
const Transfer *story_event(const Snapshot *snapshot, int source, int target);

/* Whether it is solved and has stayed so. Noise, or a change of problem, can undo it. */
static inline bool story_is_solved(const TaskView *view)
{
    return view->own.solved_at && view->balanced >= 0.95;
}

#endif
