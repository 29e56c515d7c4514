/* One task of a system: where its instances come from, its learner, and how it is doing. */
#ifndef MXOF_LEARNER_MULTITASK_TASK_H
#define MXOF_LEARNER_MULTITASK_TASK_H

#include "learner/multitask/extensions/concept.h"
#include "learner/multitask/score.h"
#include "learner/multitask/transfer.h"

typedef struct {
    Problem problem;
    Learner learner;
    Score score;
    Inbox inbox;
    Audition audition;
    Concept concept;
    int problem_since; /* the trial from which `problem` holds */
    int layer_width;   /* for XCSCFC, the attributes of the task that its leaves came from */

    bool failed;
} Task;

#endif
