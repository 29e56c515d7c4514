/* A task's answer at some moment of a run. */
#ifndef MXOF_LEARNER_MULTITASK_EXTENSIONS_ANSWERS_H
#define MXOF_LEARNER_MULTITASK_EXTENSIONS_ANSWERS_H

#include "discover/answer.h"
#include "learner/multitask/setup.h"

/* A task at a moment, apart from any System, so that another thread can work on it. */
typedef struct {
    const Setup *setup;
    int64_t seed;
    int task;
    int trials; /* that the task has had */
} TaskMoment;

/* From the rules, and the latest examples that the task was taught. To be freed even after a
 * failure. */
bool task_answer(Answer *answer, TaskMoment moment, const RuleBook *book, MxofError *error);

/* As of its latest trial. */
static inline TaskState task_state(TaskMoment moment)
{
    const int trial = moment.setup->tasks[moment.task].starts_at + max_int(0, moment.trials - 1);
    return setup_task_at(moment.setup, moment.task, trial - trial % moment.setup->epoch);
}

/* The latest that it was taught. Their `inputs` are to be freed even after a failure. */
bool task_examples(Examples *examples, TaskMoment moment, int batches, MxofError *error);

/* The same from the task's own problem. False when memory runs out. */
bool problem_examples(Examples *examples, Problem *problem, TaskMoment moment, int batches);

/* The names of the inputs if it may build tests on numbers and boards, or else NULL. */
const FormulaNames *task_arithmetic(TaskMoment moment);

/* That of its latest trial, which is to be freed even after a failure. */
bool task_problem(Problem *problem, TaskMoment moment, MxofError *error);

#endif
