/*
 * A task's search at the end of an epoch, our extension: gather what others know, search, and offer
 * what it finds to the task's rules, or as the task's answer to the others.
 */
#ifndef MXOF_LEARNER_MULTITASK_EXTENSIONS_REVIEW_H
#define MXOF_LEARNER_MULTITASK_EXTENSIONS_REVIEW_H

#include "learner/multitask/extensions/gather.h"
#include "learner/multitask/task.h"

/* One with few examples cannot tell, since it is scored on inputs that are kept from it. */
static inline bool task_is_content(const Task *task)
{
    return !task->problem.few.count && score_is_solved(&task->score);
}

/* Whether its rules are good enough for an answer to be drawn from them. */
bool task_is_promising(const Task *task);

/* Searches if that is due. With `sharing`, others want its answer. False when memory runs out. */
bool task_review(Task *task, Outlook outlook, bool sharing);

#endif
