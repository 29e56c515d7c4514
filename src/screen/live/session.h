/*
 * A run as the screen knows it: the system, its twin without transfer, and their history. It is
 * used by one thread. Moving back in time restores a checkpoint and replays from there, and the
 * user's changes are events of the session's own scenario, so replaying meets them again.
 */
#ifndef MXOF_SCREEN_LIVE_SESSION_H
#define MXOF_SCREEN_LIVE_SESSION_H

#include "screen/live/checkpoints.h"
#include "screen/live/series.h"
#include "screen/live/timeline.h"
#include "screen/live/tour.h"
#include "screen/live/trace.h"

/* Changes whenever the run takes another course, by a restart or by a change of the user's. It
 * is never 0. */
typedef int RunStamp;

/* A class of data that is to join half-way, with so many examples. All zeros is none. */
typedef struct {
    int task, examples;
} Newcomer;

typedef struct {
    RunStamp run;
    const Scenario *original;
    Scenario *scenario;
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

/* Starts the original scenario afresh. */
bool session_restart(Session *session, int64_t seed, Newcomer newcomer, MxofError *error);

/* Advances by at most `trials`, stopping at the end of the epoch or of the run. */
bool session_advance(Session *session, int trials, MxofError *error);

/* Goes to the last moment up to `trial` that needs no replay. Advancing does the rest. */
bool session_approach(Session *session, int trial, MxofError *error);

/* Runs one trial, and records the task's. */
bool session_trace(Session *session, int task, MxofError *error);

/*
 * Makes a change at the end of the current epoch, discarding the future. `task` is read for
 * EVENT_ADD. Except for a retirement, the run is lengthened if less than half of its first length
 * is left.
 */
bool session_change(Session *session, Event event, const TaskSpec *task, MxofError *error);

#endif
