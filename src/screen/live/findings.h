/*
 * What the screen works out about a moment in the background, because it is too slow for a frame. A
 * view asks for a finding at each update, and draws the latest, which may be a little old.
 */
#ifndef MXOF_SCREEN_LIVE_FINDINGS_H
#define MXOF_SCREEN_LIVE_FINDINGS_H

#include "screen/live/background.h"
#include "screen/live/snapshot.h"

/* The row for NAME needs a FindingKind called NAME_finding, in a file of that name. */
#define FINDING_LIST(FINDING) FINDING(FINDING_ANSWER, answer) FINDING(FINDING_READOUT, readout)

#define FINDING_ENUMERATOR(id, name) id,
typedef enum { FINDING_LIST(FINDING_ENUMERATOR) FINDING_KINDS } FindingId;

/* A moment to work on, copied so that the snapshot may go. */
typedef struct {
    Setup setup;
    int64_t seed;
    int trial;
    int task, task_trials;
    RuleBook books[2][MAX_TASKS]; /* of the tasks, and of their twins if there are any */
    const atomic_bool *stop;
} Moment;

typedef struct {
    size_t size;
    bool of_all_tasks; /* it needs the rules of all, and is asked for as task 0 */
    int rest_per_work; /* while the run goes on, it leaves this much time to the learners */
    void (*work)(void *finding, const Moment *moment);
    void (*release)(void *finding); /* may be NULL */
} FindingKind;

#define FINDING_DECLARATION(id, name) extern const FindingKind name##_finding;
FINDING_LIST(FINDING_DECLARATION)

typedef struct {
    void *finding;
    RunStamp run;
    int trial;
} Found;

/* For one kind. All zeros is an idle one. */
typedef struct {
    Found latest[MAX_TASKS];
    TaskSet wanted;
    double rested_at;
    Background background;
    const FindingKind *kind;
    Moment *moment; /* while it is busy */
    Found fresh;
} Finder;

/* NULL until there is one of this moment or its past. */
const void *finder_latest(const Finder *finder, const Snapshot *snapshot, int task);

/* Takes in what is done, in place of an older finding. */
void finder_collect(Finder *finder);

/* Unless it is busy, starts on the oldest that was wanted since the last call. */
void finder_work(Finder *finder, FindingId id, const Snapshot *snapshot, int wake_fd);

void finder_free(Finder *finder);

#endif
