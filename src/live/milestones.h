/* The notable events of a run, in order of time. */
#ifndef MXOF_LIVE_MILESTONES_H
#define MXOF_LIVE_MILESTONES_H

#include "live/journal.h"

enum { MAX_MILESTONES = 512 };

/* From the rarest to the commonest. */
typedef enum {
    MILESTONE_SOLVED,
    MILESTONE_CHANGE,
    MILESTONE_TWIN_SOLVED,
    MILESTONE_ADOPTION
} MilestoneKind;

typedef struct {
    int trial;
    MilestoneKind kind;
    char text[200];
} Milestone;

typedef struct {
    Milestone items[MAX_MILESTONES];
    int count;
} Milestones;

/* Notes what has happened since trial `since`. When full, adoptions go first. `twin` may be NULL.
 */
void milestones_record(Milestones *milestones, const System *system, const System *twin,
                       const Journal *journal, int since);

void milestones_add_event(Milestones *milestones, const System *system, const Event *event);

/* Forgets what came after a trial. */
void milestones_truncate(Milestones *milestones, int trial);

/* The nearest one before a trial, at it or after it, as `direction` is -1, 0 or 1; or NULL. */
const Milestone *milestones_find(const Milestones *milestones, int trial, int direction);

#endif
