/* An answer's check against its problem's definition. No learner sees it. */
#ifndef MXOF_LEARNER_MULTITASK_CHECK_H
#define MXOF_LEARNER_MULTITASK_CHECK_H

#include "learner/multitask/answers.h"

enum { EXHAUSTIVE_BITS = 24, SAMPLED_INPUTS = 1 << 20 };

typedef struct {
    int checked; /* 0 for a task that has no definition */
    int wrong;
    bool exhaustive;
    uint64_t counterexample[MAX_BITS / WORD_BITS]; /* if any is wrong */
} AnswerCheck;

bool answer_check(AnswerCheck *check, const Answer *answer, TaskMoment moment, MxofError *error);

#endif
