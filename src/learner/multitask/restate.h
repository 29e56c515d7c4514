/*
 * Restating a concept in the words of another. A task that has been solved the long way, or nearly,
 * is often a short function of a few inputs and one other task's answer, as each bit of a sum is of
 * the bit below it. Its own examples decide whether it is.
 */
#ifndef MXOF_LEARNER_MULTITASK_RESTATE_H
#define MXOF_LEARNER_MULTITASK_RESTATE_H

#include "learner/multitask/concept.h"

typedef struct {
    Concept *concept;
    const Learner *learner;
    TaskMoment moment;
    TaskSet sources; /* the tasks whose concepts it may build on */
} Restater;

/* In turn, so that one can build on what the last has just become. False when memory runs out. */
bool concepts_restate(const Restater *tasks, int count, int widest);

#endif
