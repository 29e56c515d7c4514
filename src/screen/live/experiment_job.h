/*
 * "Did it help?" on the screen. Replays the run to some trial, and goes on from there many times
 * with fresh luck: once as it is, and once under each restriction.
 */
#ifndef MXOF_SCREEN_LIVE_EXPERIMENT_JOB_H
#define MXOF_SCREEN_LIVE_EXPERIMENT_JOB_H

#include "report/experiment/benefit.h"
#include "screen/live/background.h"
#include "screen/live/snapshot.h"

enum { EXPERIMENT_ROUNDS = 24 };

typedef struct {
    int from;   /* at an epoch's end */
    int target; /* or NO_TASK for all */
    int restriction_count;
    Restriction restrictions[MAX_TASKS];
} Inquiry;

typedef struct {
    Background background;
    Inquiry inquiry;
    RunStamp run;
    Experiment experiment;
    Continuation *continuations; /* by round, then arm; the first arm has no restriction */
    atomic_int rounds;           /* that are done, and may be read */
} ExperimentJob;

/* The snapshot's text and data must outlive it. */
ExperimentJob *experiment_job_start(const Snapshot *snapshot, const Inquiry *inquiry, int wake_fd);

/* Accepts NULL. */
void experiment_job_free(ExperimentJob *job);

static inline const Continuation *experiment_job_result(const ExperimentJob *job, int round,
                                                        int arm)
{
    return &job->continuations[round * (job->inquiry.restriction_count + 1) + arm];
}

/* To a task, of what a restriction forbids, by the rounds so far. There must be one. */
Benefit experiment_job_benefit(const ExperimentJob *job, int restriction, int task);

#endif
