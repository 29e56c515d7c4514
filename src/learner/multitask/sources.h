/* Auditions within a system: who may hold one, and what the others put before it. */
#ifndef MXOF_LEARNER_MULTITASK_SOURCES_H
#define MXOF_LEARNER_MULTITASK_SOURCES_H

#include "learner/multitask/task.h"

/* A task at the start of an epoch. */
typedef struct {
    Task *task;
    int index;
    const Setup *setup;
    int64_t seed;
    int epoch_start;
} Asker;

/* Whether a task with an open inbox has something to learn, and anything to audition. */
bool sources_wanted(Asker asker);

/* Holds an audition if one is due. False when memory runs out. */
bool sources_audition(Asker asker);

/* The same two for the counts and comparisons that the inputs suggest. */
bool phrases_wanted(Asker asker);
bool phrases_audition(Asker asker);

#endif
