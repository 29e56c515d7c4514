/*
 * mXOF: one learner per task, kept in step by epochs.
 *
 * Within an epoch a task touches only its own Task and reads the frozen pool, so tasks can run on
 * any threads in any order. At the epoch's end the OLs are renewed and the pool is rebuilt. What
 * the scenario's events have changed is looked up as each epoch begins, and is not part of the
 * state.
 */
#ifndef MXOF_MULTITASK_SYSTEM_H
#define MXOF_MULTITASK_SYSTEM_H

#include "base/workers.h"
#include "multitask/score.h"
#include "multitask/transfer.h"

typedef struct {
    Problem problem;
    Learner learner;
    Score score;
    Inbox inbox;
    int layer_width; /* for XCSCFC, the attributes of the task that its leaves came from */
    bool failed;
} Task;

struct MxofSystem {
    const Scenario *scenario;
    int64_t seed;
    int epoch;
    int trial;
    int task_count;
    Task *tasks[MAX_TASKS];
    Pool pool;
    Workers *workers; /* borrowed; may be NULL */
    int goal;         /* where the tasks that are now running will stop */
};

typedef MxofSystem System;

typedef enum { TASK_WAITING, TASK_LEARNING, TASK_RETIRED } TaskPhase;

/* The first trial of the current epoch, whose events are in force. */
static inline int system_epoch_start(const System *system)
{
    return system->trial - system->trial % system->epoch;
}

TaskPhase system_task_phase(const System *system, int task);

/* Whether every task is solved, or was retired before it was. */
bool system_all_solved(const System *system);

/* Makes another pool, of the same size, equal to the system's. False when memory runs out. */
bool system_fill_pool(const System *system, Pool *pool);

/* Between epochs, follows a scenario that has gained or lost tasks which have yet to start. */
bool system_follow_scenario(System *system, MxofError *error);

/* Readies a task for its next trial, as advancing would, so that its match set can be read. */
void system_prepare_task(System *system, int index);

/* Adds the whole state to `out`. The scenario is not part of it. */
void system_save(System *system, Archive *out);

/* A system of the same scenario, or of one with later tasks and events. NULL on failure. */
System *system_restore(const Scenario *scenario, Archive *in, MxofError *error);

#endif
