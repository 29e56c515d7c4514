/*
 * A run as the screen knows it: the system, its twin without transfer, and their history. It is
 * used by one thread. Moving back in time restores a checkpoint and replays from there, and the
 * user's changes are events of the session's own scenario, so replaying meets them again.
 */
#ifndef MXOF_SCREEN_LIVE_SESSION_H
#define MXOF_SCREEN_LIVE_SESSION_H

#include "screen/live/checkpoints.h"
#include "screen/live/edit.h"
#include "screen/live/series.h"
#include "screen/live/timeline.h"
#include "screen/live/tour.h"
#include "screen/live/trace.h"

/* Changes whenever the run takes another course, by a restart or by a change of the user's. It
 * is never 0. */
typedef int RunStamp;

/* A version of the scenario, and how the user came to it. */
typedef struct {
    Version version;
    int previous;    /* that undoing returns to, or -1 */
    Edit edit;       /* without its text */
    int trial;       /* at which that was made */
    int work;        /* tells apart what the user has typed; 0 for nothing */
    bool changed;    /* by the user, since it was read */
    bool off_script; /* in a way that its tour did not ask for */
} Revision;

typedef struct {
    RunStamp run;
    const Scenario *original;
    Scenario *scenario;  /* of the current revision */
    Revision *revisions; /* all there have been, since snapshots may still point to their text */
    int revision, revision_count, revision_capacity;
    int takes;      /* counts the times that a changed scenario has gone over the same trials */
    bool tour_told; /* to its end */
    System *system, *twin; /* the twin may be NULL */
    bool twinned;
    bool broken;      /* memory ran out in mid-trial, so the systems are not to be trusted */
    Workers *workers; /* may be NULL */
    Text resumed;     /* the state that it went on from, if any */
    int start;        /* the trial of that state, or 0 */
    int present;      /* the furthest trial reached */
    int recorded;     /* how far the history goes */

    Journal journal; /* of the current moment; the rest spans all time */
    Series series;
    Timeline timeline;
    Checkpoints checkpoints;
    Tour tour;
    Trace trace;
} Session;

/* The scenario must outlive the session. NULL on failure. */
Session *session_new(const Scenario *scenario, bool twinned, MxofError *error);
/* Goes on from a saved system, whose scenario must outlive it. It has no twin and no earlier past.
 */
Session *session_resume(const Scenario *scenario, System *system, MxofError *error);

void session_free(Session *session);

/* Writes the present as a model, or in a broken session the last checkpoint. Gives its trial. */
bool session_save_present(Session *session, const char *path, int *trial, MxofError *error);

/* Frees all that saving does not need. Nothing else can be done with the session afterwards. */
void session_shed(Session *session);

/* What so many trials cost, in rules that meet an instance. A core does about 10^9 a second. */
double session_cost(const Session *session, int trials);

/* The trial itself if it is quick to reach from `from`, and otherwise the next checkpoint that way.
 */
int session_quick_stop(const Session *session, int from, int trial);

/* The twin, unless there is none or it is another learner: what help is measured against. */
static inline const System *session_lone_twin(const Session *session)
{
    return session->scenario->twin == TWIN_ALONE ? session->twin : NULL;
}

static inline int session_trial(const Session *session)
{
    return session->system->trial;
}

static inline const Revision *session_revision(const Session *session)
{
    return &session->revisions[session->revision];
}

/* A tour that has been told steps aside once the user changes the run. */
static inline bool session_tour_is_over(const Session *session)
{
    return session->tour_told && session_revision(session)->changed;
}

/* Advances by at most `trials`, stopping at the end of the epoch or of the run. */
bool session_advance(Session *session, int trials, MxofError *error);

/* Goes to the last moment up to `trial` that needs no replay. Advancing does the rest. */
bool session_approach(Session *session, int trial, MxofError *error);

/* Runs one trial, and records the task's. */
bool session_trace(Session *session, int task, MxofError *error);

/* Goes on to the end of this epoch, if that is at the trial. It may lie past the run's end. */
bool session_finish_epoch(Session *session, int trial, MxofError *error);

/* Takes up the current revision, which agrees with the run up to a trial, or starts AFRESH. What
 * came later is discarded, and the session may be left at an earlier moment. */
bool session_follow(Session *session, int from, MxofError *error);

#endif
