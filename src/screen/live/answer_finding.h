/* A task's answer, with its check. */
#ifndef MXOF_SCREEN_LIVE_ANSWER_FINDING_H
#define MXOF_SCREEN_LIVE_ANSWER_FINDING_H

#include "learner/multitask/extensions/check.h"
#include "screen/live/findings.h"

typedef struct {
    Answer answer;
    AnswerCheck check;
} AnswerFinding;

#endif
