/* Keeps the tasks' answers up to date for the screen, working on one at a time in the background.
 */
#ifndef MXOF_LIVE_ANALYST_H
#define MXOF_LIVE_ANALYST_H

#include "live/background.h"
#include "live/snapshot.h"
#include "multitask/answers.h"

typedef struct {
    Answer answer;
    AnswerCheck check;
    RunStamp run;
    int trial;
} Finding;

typedef struct {
    Finding findings[MAX_TASKS];
    uint64_t wanted;
    double rested_at; /* while the run goes on, it leaves most of its time to the learners */

    Background background;
    bool busy;
    Setup setup;
    TaskMoment moment;
    RuleBook book;
    Finding fresh;
} Analyst;

/* The task's latest answer, which may be a moment old, or NULL. It needs the task's rule book. */
const Finding *analyst_ask(Analyst *analyst, const Snapshot *snapshot, int task);

/* Takes in what is done, and starts on the oldest answer that was asked for since the last call.
 * Returns whether anything was done or begun. */
bool analyst_work(Analyst *analyst, const Snapshot *snapshot, int wake_fd);

/* All zeros is an idle one. */
void analyst_free(Analyst *analyst);

#endif
