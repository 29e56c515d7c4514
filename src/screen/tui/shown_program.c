#include "screen/tui/shown_program.h"

#include <stdlib.h>

#include "base/must.h"
#include "screen/live/answer_finding.h"

static const Answer *answer_on_view(const ShownProgram *shown, const Snapshot *snapshot,
                                    const Finder *answers, int task)
{
    const AnswerFinding *finding =
        task_set_has(shown->answered, task) ? finder_latest(answers, snapshot, task) : NULL;
    return finding ? &finding->answer : NULL;
}

static uint64_t hash_of(const FragmentStore *store, Literal literal)
{
    return store->fragments[literal_fragment(literal)].hash + literal_negated(literal);
}

static uint64_t key_of(const ShownProgram *shown, const Snapshot *snapshot, const Finder *answers)
{
    uint64_t key = (uint64_t)snapshot->run;
    for (int task = 0; task < snapshot->task_count; task++) {
        const Answer *answer = answer_on_view(shown, snapshot, answers, task);
        const int concept = snapshot->pool.lists[task].concept;
        if (!answer)
            key = hash_add(
                key, concept == NO_FRAGMENT ? 2 : snapshot->pool.store.fragments[concept].hash);
        else if (answer->formula.literal == NO_LITERAL)
            key = hash_add(key, answer->formula.constant);
        else
            key = hash_add(key, hash_of(&answer->store, answer->formula.literal));
    }
    return key;
}

void shown_program_follow(ShownProgram *shown, const Snapshot *snapshot, const Finder *answers)
{
    const uint64_t key = key_of(shown, snapshot, answers);
    if (snapshot->setup.split || (shown->program && key == shown->key))
        return;
    shown_program_free(shown);
    shown->key = key;
    shown->program = must_alloc(1, sizeof *shown->program);
    must(program_start(shown->program, &snapshot->setup, &snapshot->pool));
    for (int task = 0; task < snapshot->task_count; task++)
        if (answer_on_view(shown, snapshot, answers, task))
            program_set_answer(shown->program, task,
                               answer_on_view(shown, snapshot, answers, task));
    must(program_write(shown->program));
}

void shown_program_free(ShownProgram *shown)
{
    if (shown->program)
        program_free(shown->program);
    free(shown->program);
    shown->program = NULL;
}
