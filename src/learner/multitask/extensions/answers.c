#include "learner/multitask/extensions/answers.h"

#include <string.h>

bool task_problem(Problem *problem, TaskMoment moment, MxofError *error)
{
    const DataSource data = {setup_task_split(moment.setup, moment.task), moment.task,
                             moment.setup->tasks[moment.task].parameters.imbalance,
                             moment.setup->examples, moment.setup->apart};
    const TaskState state = task_state(moment);
    return problem_init(problem, &state.problem, data, moment.seed, error);
}

static uint64_t *word_at(BatchBits *column, int stride, int word)
{
    return &column[word / BATCH_WORDS * stride].words[word % BATCH_WORDS];
}

/* Puts a batch's bits in a column from a place on. The column's batches are `stride` apart. */
static void splice(BatchBits *column, int stride, BatchBits bits, int place)
{
    const int offset = place % WORD_BITS;
    for (int w = 0; w < BATCH_WORDS; w++) {
        const uint64_t low = bits.words[w] << offset;
        const uint64_t high = offset ? bits.words[w] >> (WORD_BITS - offset) : 0;
        if (low)
            *word_at(column, stride, place / WORD_BITS + w) |= low;
        if (high)
            *word_at(column, stride, place / WORD_BITS + w + 1) |= high;
    }
}

/* A task's one memory. No batch is kept, but each can be drawn again from its first trial. */
static void recall_examples(Examples *examples, Problem *problem, TaskMoment moment, int batches)
{
    const Setup *setup = moment.setup;
    const int first = setup->tasks[moment.task].starts_at;
    const int since = max_int(first, task_state(moment).changed_at);
    int count = 0;
    for (int end = first + moment.trials; end > since && count < batches * BATCH_SIZE;) {
        const int epoch_start = (end - 1) / setup->epoch * setup->epoch;
        const int start = batch_start(end - 1, first, setup->epoch);
        const int length = min_int(end - start, batches * BATCH_SIZE - count);
        const Batch batch =
            problem_draw(problem, start, setup_task_at(setup, moment.task, epoch_start).noise);
        const BatchBits seen = batch_and(batch.labelled, batch_first(length));
        for (int a = 0; a < examples->attributes; a++)
            splice(examples->inputs + a, examples->attributes, batch_and(seen, batch.inputs[a]),
                   count);
        for (int side = 0; side < 2; side++)
            splice(examples->classes[side].batches, 1,
                   batch_and(seen, batch_flip_if(batch.taught, !side)), count);
        count += length;
        end = start;
    }
    examples->batches = (count + BATCH_SIZE - 1) / BATCH_SIZE;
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

bool problem_examples(Examples *examples, Problem *problem, TaskMoment moment, int batches)
{
    *examples = (Examples){.attributes = problem->attributes};
    if (!RESIZE(examples->inputs, 0,
                max_int(batches, few_batches(&problem->few)) * examples->attributes))
        return false;
    if (problem->few.count)
        copy_examples(examples, &problem->few);
    else
        recall_examples(examples, problem, moment, batches);
    return true;
}

bool task_examples(Examples *examples, TaskMoment moment, int batches, MxofError *error)
{
    Problem problem;
    examples->inputs = NULL;
    const bool ok = task_problem(&problem, moment, error) &&
                    (problem_examples(examples, &problem, moment, batches) || error_memory(error));
    problem_free(&problem);
    return ok;
}

const FormulaNames *task_arithmetic(TaskMoment moment)
{
    const FormulaNames *names = moment.setup->formula_names;
    return names && names->group_count && moment.setup->tasks[moment.task].parameters.phrases
               ? names
               : NULL;
}

bool task_answer(Answer *answer, TaskMoment moment, const RuleBook *book, MxofError *error)
{
    *answer = (Answer){.formula.literal = NO_LITERAL};
    Examples examples;
    const bool ok =
        task_examples(&examples, moment, EXAMPLE_BATCHES, error) &&
        ((!book->failed && answer_find(answer, book, &examples, task_arithmetic(moment))) ||
         error_memory(error));
    free(examples.inputs);
    return ok;
}
