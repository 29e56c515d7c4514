/* What hints, other tasks and teachers put before a task's search, our extension. */
#ifndef MXOF_LEARNER_MULTITASK_EXTENSIONS_GATHER_H
#define MXOF_LEARNER_MULTITASK_EXTENSIONS_GATHER_H

#include "discover/search.h"
#include "learner/multitask/extensions/answers.h"

/* Where a task may look, at the end of an epoch. */
typedef struct {
    TaskMoment moment;
    const Pool *pool;
    TaskSet givers;
    TransferRule rule;
    bool on; /* transfer is, so hints and teachers count */
} Outlook;

/* A hash of what is on offer, which is 0 if nothing is. Lists change too often to be news. */
uint64_t gather_news(Outlook outlook);

/* Gives the search its words and shapes, and sets a bit of `tested` for each of their sources. */
void gather(Search *search, Outlook outlook, uint64_t *tested);

#endif
