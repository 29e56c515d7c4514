#include "learner/multitask/answers.h"

#include <string.h>

bool task_problem(Problem *problem, TaskMoment moment, MxofError *error)
{
    const DataSource data = {setup_task_split(moment.setup, moment.task), moment.task,
                             moment.setup->tasks[moment.task].parameters.imbalance,
                             moment.setup->examples, moment.setup->apart};
    const TaskState state = task_state(moment);
    return problem_init(problem, &state.problem, data, moment.seed, error);
}

/* Batches are not kept, but each can be drawn again from the trial at which it began. */
static void recall_examples(Examples *examples, Problem *problem, TaskMoment moment, int batches)
{
    const Setup *setup = moment.setup;
    const int first = setup->tasks[moment.task].starts_at;
    const int changed_at = task_state(moment).changed_at;
    for (int end = first + moment.trials;
         end > max_int(first, changed_at) && examples->batches < batches;) {
        const int epoch_start = (end - 1) / setup->epoch * setup->epoch;
        const int start = batch_start(end - 1, first, setup->epoch);
        const Batch batch =
            problem_draw(problem, start, setup_task_at(setup, moment.task, epoch_start).noise);
        const BatchBits seen = batch_and(batch.labelled, batch_first(end - start));
        memcpy(examples->inputs + examples->batches * examples->attributes, batch.inputs,
               (size_t)problem->attributes * sizeof *batch.inputs);
        examples->classes[0].batches[examples->batches] = batch_and(seen, batch_not(batch.taught));
        examples->classes[1].batches[examples->batches++] = batch_and(seen, batch.taught);
        end = start;
    }
}

static void copy_examples(Examples *examples, const FewExamples *few)
{
    examples->batches = few_batches(few);
    memcpy(examples->inputs, few->inputs,
           (size_t)(examples->batches * few->attributes) * sizeof *few->inputs);
    for (int b = 0; b < examples->batches; b++) {
        examples->classes[1].batches[b] = few->labels[b];
        examples->classes[0].batches[b] =
            batch_xor(few->labels[b], batch_first(few->count - b * BATCH_SIZE));
    }
}

bool task_examples(Examples *examples, TaskMoment moment, int batches, MxofError *error)
{
    Problem problem;
    bool ok = task_problem(&problem, moment, error);
    *examples = (Examples){.attributes = problem.attributes,
                           .certain = (problem.table || problem.few.count) &&
                                      task_state(moment).noise == 0};
    ok = ok && (RESIZE(examples->inputs, 0,
                       max_int(batches, few_batches(&problem.few)) * examples->attributes) ||
                error_memory(error));
    if (ok && problem.few.count)
        copy_examples(examples, &problem.few);
    else if (ok)
        recall_examples(examples, &problem, moment, batches);
    problem_free(&problem);
    return ok;
}

bool task_answer(Answer *answer, TaskMoment moment, const RuleBook *book, MxofError *error)
{
    *answer = (Answer){.formula.literal = NO_LITERAL};
    Examples examples;
    const bool ok =
        task_examples(&examples, moment, EXAMPLE_BATCHES, error) &&
        ((!book->failed && answer_distil(answer, book, &examples)) || error_memory(error));
    free(examples.inputs);
    return ok;
}
