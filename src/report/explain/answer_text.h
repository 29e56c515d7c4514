/* An answer's check in words. */
#ifndef MXOF_REPORT_EXPLAIN_ANSWER_TEXT_H
#define MXOF_REPORT_EXPLAIN_ANSWER_TEXT_H

#include "learner/multitask/check.h"
#include "learner/multitask/system.h"

/* Such as "proved exact on all 512 inputs", or "wrong on 4 of 801 inputs, such as year = 1700". */
void answer_describe(Text *out, const Answer *answer, const AnswerCheck *check);

/* Its counterexample, as 0s and 1s from D0 on. */
void answer_add_counterexample(Text *out, const AnswerCheck *check, int bits);

/* A Boolean task's answer as it stands, which the caller frees, and its check. */
void answer_of_task(Answer *answer, AnswerCheck *check, const System *system, int task);

#endif
