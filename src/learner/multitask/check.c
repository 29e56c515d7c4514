#include "learner/multitask/check.h"

#include <string.h>

/* Input number n has the bits of n, from D0 up. */
static void enumerate(BatchBits *inputs, int bits, int batch)
{
    for (int a = 0; a < bits; a++) {
        const bool within_batch = 1 << a < BATCH_SIZE;
        if (!within_batch || batch == 0)
            inputs[a] = batch_first((batch * BATCH_SIZE >> a & 1) * BATCH_SIZE);
        for (int i = 0; within_batch && batch == 0 && i < BATCH_SIZE; i++)
            if (i >> a & 1)
                bits_set(inputs[a].words, i);
    }
}

static void note_errors(AnswerCheck *check, BatchBits wrong, const BatchBits *inputs, int bits)
{
    for (int i = 0; check->wrong == 0 && i < BATCH_SIZE; i++) {
        if (!bits_get(wrong.words, i))
            continue;
        for (int a = 0; a < bits; a++)
            if (bits_get(inputs[a].words, i))
                bits_set(check->counterexample, a);
        break;
    }
    check->wrong += batch_count(wrong);
}

bool answer_check(AnswerCheck *check, const Answer *answer, TaskMoment moment, MxofError *error)
{
    *check = (AnswerCheck){0};
    if (moment.setup->tasks[moment.task].problem.kind > PROBLEM_FORMULA)
        return true;
    Problem problem;
    BatchBits *values = calloc((size_t)answer->store.count, sizeof *values);
    const bool ok = task_problem(&problem, moment, error) && (values || error_memory(error));
    const int bits = problem.attributes;
    Random random = random_stream(moment.seed, "", "check");
    check->exhaustive = bits <= EXHAUSTIVE_BITS;
    const int inputs = check->exhaustive ? 1 << bits : SAMPLED_INPUTS;
    for (int batch = 0; ok && batch * BATCH_SIZE < inputs; batch++) {
        if (check->exhaustive)
            enumerate(problem.values, bits, batch);
        for (int i = 0; !check->exhaustive && i < bits * BATCH_WORDS; i++)
            problem.values[i / BATCH_WORDS].words[i % BATCH_WORDS] = random_bits(&random);
        if (!check->exhaustive && problem.table)
            truth_table_confine(problem.table, problem.values, &random);
        memcpy(values, problem.values, (size_t)bits * sizeof *values);
        const BatchBits labels = problem_labels(&problem);
        const BatchBits counted = batch_and(problem.specified, batch_first(inputs));
        const BatchBits wrong =
            batch_and(batch_xor(answer_evaluate(answer, values), labels), counted);
        check->checked += batch_count(counted);
        if (batch_count(wrong) > 0)
            note_errors(check, wrong, values, bits);
    }
    free(values);
    problem_free(&problem);
    return ok;
}
