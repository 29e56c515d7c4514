#include "screen/live/answer_finding.h"

#include "base/must.h"

static void work(void *finding, const Moment *moment)
{
    AnswerFinding *found = finding;
    const TaskMoment of_task = {&moment->setup, moment->seed, moment->task, moment->task_trials};
    MxofError error;
    must(task_answer(&found->answer, of_task, &moment->books[0][moment->task], &error) &&
         answer_check(&found->check, &found->answer, of_task, &error));
}

static void release(void *finding)
{
    answer_free(&((AnswerFinding *)finding)->answer);
}

const FindingKind answer_finding = {sizeof(AnswerFinding), false, 4, work, release};
