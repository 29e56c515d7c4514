/*
 * mXOF: one learner per task, kept in step by epochs.
 *
 * Within an epoch a task touches only its own Task and reads the frozen pool, so tasks can run on
 * any threads in any order. At the epoch's end the OLs are renewed and the pool is rebuilt. What
 * the setup's events have changed is looked up as each epoch begins, and is not part of the
 * state.
 */
#ifndef MXOF_LEARNER_MULTITASK_SYSTEM_H
#define MXOF_LEARNER_MULTITASK_SYSTEM_H

#include "base/workers.h"
#include "discover/library.h"
#include "learner/multitask/setup.h"
#include "learner/multitask/task.h"
#include "learner/xof/rulebook.h"

typedef struct {
    Setup setup;
    int64_t seed;
    int epoch;
    int trial;
    int task_count;
    Task *tasks[MAX_TASKS];
    Pool pool;
    TaskSet givers; /* frozen with the pool */
    Library library;
    bool has_library; /* until an epoch has ended with one, as in an older model, RelSS is plain */
    Workers *workers; /* borrowed; may be NULL */
    int goal;         /* where the tasks that are now running will stop */
} System;

typedef enum { TASK_WAITING, TASK_LEARNING, TASK_RETIRED } TaskPhase;

/* NULL on failure. */
System *system_new(const Setup *setup, int64_t seed, MxofError *error);

/* Accepts NULL. */
void system_free(System *system);

/* Gives every active task that many more trials. After a failure the system can only be freed. */
bool system_advance(System *system, int trials, MxofError *error);

static inline double system_accuracy(const System *system, int task)
{
    return score_accuracy(&system->tasks[task]->score);
}

/* By the task's own count of trials; 0 if it is not solved. */
static inline int system_solved_at(const System *system, int task)
{
    return system->tasks[task]->score.solved_at;
}

static inline double system_relatedness(const System *system, int source, int target)
{
    return (double)pool_relss(&system->pool, source, target);
}

/* Our own measure: the most that a word of the source's has saved the target, as a share. */
static inline double system_evidence(const System *system, int source, int target)
{
    return source == target ? 1 : (double)system->tasks[target]->audition.evidence[source];
}

/* Whether a search of the target's has had a candidate from that source. */
static inline bool system_tested(const System *system, int source, int target)
{
    return bits_get(system->tasks[target]->audition.tested, source);
}

/* Whether solved tasks' answers are being distilled for the others. */
bool system_has_concepts(const System *system);

/* The first trial of the current epoch, whose events are in force. */
static inline int system_epoch_start(const System *system)
{
    return system->trial - system->trial % system->epoch;
}

TaskPhase system_task_phase(const System *system, int task);

/* Whether it sits out the rest of this epoch, by the parameter `rest`. */
bool system_task_rests(const System *system, int index);

/* Whether every task is solved, or was retired before it was. */
bool system_all_solved(const System *system);

/* Makes another pool, of the same size, equal to the system's. False when memory runs out. */
bool system_fill_pool(const System *system, Pool *pool);

/* Between epochs, takes a setup with other later events, or other tasks that have yet to start. */
bool system_follow(System *system, const Setup *setup, MxofError *error);

/* Readies a task for its next trial, as advancing would, so that its match set can be read. */
void system_prepare_task(System *system, int index);

/* A copy of a task's living rules, with its concept. */
void system_rulebook(RuleBook *book, const System *system, int task);

/* Gives it other luck from here on, for an experiment. It can then no longer be saved. */
void system_branch(System *system, uint64_t branch);

/* Adds the whole state to `out`. The setup is not part of it. */
void system_save(System *system, Archive *out);

/* A system of the same setup, or of one with later tasks and events. NULL on failure. */
System *system_restore(const Setup *setup, Archive *in, MxofError *error);

#endif
