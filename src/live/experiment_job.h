/*
 * "Did it help?" Replays the run to some trial, and goes on from there many times with fresh luck:
 * once as it is, and once under each ban. All arms of a round have the same luck.
 */
#ifndef MXOF_LIVE_EXPERIMENT_JOB_H
#define MXOF_LIVE_EXPERIMENT_JOB_H

#include "experiment/benefit.h"
#include "live/background.h"
#include "live/snapshot.h"

enum { EXPERIMENT_ROUNDS = 24, EXPERIMENT_POINTS = 100 };

typedef struct {
    uint64_t silenced; /* a bit for each task that gives nothing */
    bool unaided;      /* the target gets no teachers and no hints */
    uint64_t refused;  /* the hash of a CF that the target never takes, or 0 */
} Ban;

typedef struct {
    int from;   /* at an epoch's end */
    int target; /* or NO_TASK for all */
    int ban_count;
    Ban bans[MAX_TASKS];
} Inquiry;

typedef struct {
    float mistakes[MAX_TASKS];
    float accuracy[EXPERIMENT_POINTS + 1]; /* of the target; it stays where the task was solved */
    int points;                            /* until it was */
} Continuation;

typedef struct {
    Background background;
    Inquiry inquiry;
    RunStamp run;
    Setup setup;
    int64_t seed;
    int step; /* the trials from point to point */
    int end;
    Text start;
    Continuation *continuations; /* by round, then arm; the first arm has no ban */
    atomic_int rounds;           /* that are done, and may be read */
} ExperimentJob;

/* The snapshot's text and data must outlive it. */
ExperimentJob *experiment_job_start(const Snapshot *snapshot, const Inquiry *inquiry, int wake_fd);

/* Accepts NULL. */
void experiment_job_free(ExperimentJob *job);

static inline const Continuation *experiment_job_result(const ExperimentJob *job, int round,
                                                        int arm)
{
    return &job->continuations[round * (job->inquiry.ban_count + 1) + arm];
}

/* To a task, of what a ban forbids, by the rounds so far. There must be one. */
Benefit experiment_job_benefit(const ExperimentJob *job, int ban, int task);

#endif
