/* An answer's check in words. */
#ifndef MXOF_REPORT_EXPLAIN_ANSWER_TEXT_H
#define MXOF_REPORT_EXPLAIN_ANSWER_TEXT_H

#include "learner/multitask/extensions/check.h"
#include "learner/multitask/system.h"
#include "report/program/program.h"

/* Such as "proved exact on all 512 inputs", or "wrong on 4 of 801 inputs, such as year = 1700". */
void answer_describe(Text *out, const Answer *answer, const AnswerCheck *check);

/* Such as "1900", "red" or "010/111". */
void group_add_value(Text *out, const InputGroup *group, const uint64_t *bits);

/* Its counterexample, as 0s and 1s from D0 on. */
void answer_add_counterexample(Text *out, const AnswerCheck *check, int bits);

/* A Boolean task's answer as it stands, which the caller frees, and its check. */
void answer_of_task(Answer *answer, AnswerCheck *check, const System *system, int task);

/* All the answers of Boolean tasks, as one program. */
typedef struct {
    Program program;
    AnswerCheck checks[MAX_TASKS];
    Text verdicts[MAX_TASKS];
} CheckedProgram;

CheckedProgram *checked_program_new(const System *system);

/* Accepts NULL. */
void checked_program_free(CheckedProgram *checked);

#endif
