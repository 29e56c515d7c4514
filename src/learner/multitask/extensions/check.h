/* An answer's check against its problem's definition. No learner sees it. */
#ifndef MXOF_LEARNER_MULTITASK_EXTENSIONS_CHECK_H
#define MXOF_LEARNER_MULTITASK_EXTENSIONS_CHECK_H

#include "learner/multitask/extensions/answers.h"

enum { EXHAUSTIVE_BITS = 24, SAMPLED_INPUTS = 1 << 16 };

/* An answer that is neither proved nor wrong could not be decided, or has no definition to meet. */
typedef struct {
    bool proved;     /* it is right on every input that can occur */
    int64_t checked; /* 0 for a task that has no definition */
    int64_t wrong;
    bool exhaustive;           /* those two count all inputs, and not a sample */
    InputSet counterexample;   /* if any is wrong */
    InputSet read;             /* by the problem or the answer; the others make no difference */
    const FormulaNames *names; /* of the inputs; may be NULL */
} AnswerCheck;

bool answer_check(AnswerCheck *check, const Answer *answer, TaskMoment moment, MxofError *error);

/* Whether one class is proved never to occur. False when memory runs out. */
bool problem_check_constant(Problem *problem, bool *constant);

#endif
