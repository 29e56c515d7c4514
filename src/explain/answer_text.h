/* An answer's check in words. */
#ifndef MXOF_EXPLAIN_ANSWER_TEXT_H
#define MXOF_EXPLAIN_ANSWER_TEXT_H

#include "multitask/answers.h"

/* Such as "exact on all 512 inputs", or "wrong on 4 of 1,024 inputs". */
void answer_describe(Text *out, const Answer *answer, const AnswerCheck *check);

/* Its counterexample, as 0s and 1s from D0 on. */
void answer_add_counterexample(Text *out, const AnswerCheck *check, int bits);

#endif
