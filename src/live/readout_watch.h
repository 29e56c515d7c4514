/* Fits the shared read-out again and again in the background, for the screen. */
#ifndef MXOF_LIVE_READOUT_WATCH_H
#define MXOF_LIVE_READOUT_WATCH_H

#include "live/background.h"
#include "live/snapshot.h"

/* How the read-out did at some trial. */
typedef struct {
    RunStamp run;
    int trial;
    Assessment training, held_out,
        twin; /* the twin's is of held-out rows, and has none without a twin */
    float draws[MAX_TASKS][MAX_TASKS];
    Mistakes mistakes; /* among held-out rows */
} Verdicts;

/* All zeros is an idle one. */
typedef struct {
    Verdicts latest, fresh;
    double rested_at;
    Background background;
    bool busy;
    Setup setup;
    RuleBook books[2][MAX_TASKS]; /* of the tasks, and of their twins */
    bool twinned;
} ReadoutWatch;

/* NULL until there are some for this run. */
const Verdicts *readout_watch_latest(const ReadoutWatch *watch, const Snapshot *snapshot);

/* Takes in what is done, and starts again if the snapshot, with all rule books, is newer. Returns
 * whether anything was done or begun. */
bool readout_watch_work(ReadoutWatch *watch, const Snapshot *snapshot, int wake_fd);

void readout_watch_free(ReadoutWatch *watch);

#endif
