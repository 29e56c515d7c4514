/* A task's answer, with its check. */
#ifndef MXOF_LIVE_ANSWER_FINDING_H
#define MXOF_LIVE_ANSWER_FINDING_H

#include "live/findings.h"
#include "multitask/answers.h"

typedef struct {
    Answer answer;
    AnswerCheck check;
} AnswerFinding;

#endif
