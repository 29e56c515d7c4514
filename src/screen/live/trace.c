#include "screen/live/trace.h"

#include <stdlib.h>

#include "base/must.h"

void trace_begin(Trace *trace, System *system, int task)
{
    system_prepare_task(system, task);
    Learner *learner = &system->tasks[task]->learner;
    const int instance = learner->position;
    trace_free(trace);
    *trace = (Trace){.task = task,
                     .trial = system->trial + 1,
                     .labelled = bits_get(learner->batch.labelled.words, instance),
                     .passed_over = bits_get(learner->batch.passed_over.words, instance),
                     .truth = bits_get(learner->batch.truth.words, instance),
                     .taught = bits_get(learner->batch.taught.words, instance)};
    for (int a = 0; a < learner->features.store.attributes; a++)
        if (bits_get(learner->features.values[a].words, instance))
            bits_set(trace->instance, a);

    /* The trial will fill these lists again, with the same rules first. */
    rulebook_open(&trace->book, learner);
    for (int action = 0; action < 2; action++) {
        learner->kernels->list(&learner->rules, instance, action, &learner->sets[action]);
        for (int i = 0; i < learner->sets[action].count; i++)
            rulebook_add(&trace->book, learner, learner->sets[action].slots[i]);
    }
    must(!trace->book.failed);
}

static int add_with_action(RuleBook *book, const Learner *learner, int slot, int action)
{
    const int index = rulebook_add(book, learner, slot);
    must(index >= 0);
    book->rules[index].action = action; /* a rule that was deleted no longer knows it */
    return index;
}

/* Covered rules join the match set as they were born. Returns the slots of the whole set. */
static int *complete_match_set(Trace *trace, const Learner *learner)
{
    RuleBook *book = &trace->book;
    int *slots = must_alloc((size_t)book->count + 2, sizeof *slots);
    int next[2] = {0, 0};
    for (int i = 0; i < book->count; i++)
        slots[i] = learner->sets[book->rules[i].action].slots[next[book->rules[i].action]++];
    for (int action = 0; action < 2; action++) {
        if (!trace->notes.covered[action])
            continue;
        const int index = add_with_action(book, learner, learner->sets[action].slots[0], action);
        book->rules[index].stats = learner_covering_stats(learner);
        slots[index] = learner->sets[action].slots[0];
    }
    return slots;
}

void trace_end(Trace *trace, const System *system)
{
    const Learner *learner = &system->tasks[trace->task]->learner;
    RuleBook *book = &trace->book;
    if (!trace->labelled)
        return;
    trace->notes = learner->last;
    store_free(&book->store);
    must(store_copy(&book->store, &learner->features.store));
    int *slots = complete_match_set(trace, learner);
    trace->matched = book->count;
    for (int i = 0; i < trace->matched; i++)
        add_with_action(book, learner, slots[i], book->rules[i].action);
    free(slots);

    TrialNotes *notes = &trace->notes;
    for (int i = 0; notes->bred && i < 2; i++) {
        notes->parents[i] = add_with_action(book, learner, notes->parents[i], notes->action);
        notes->child_slots[i] =
            add_with_action(book, learner, notes->child_slots[i], notes->child_actions[i]);
        trace->children[i] =
            rulebook_add_condition(book, learner->children[i], notes->child_actions[i]);
    }
    must(!book->failed);
}

void trace_copy(Trace *copy, const Trace *trace)
{
    *copy = *trace;
    if (trace->trial)
        rulebook_copy(&copy->book, &trace->book);
    must(!copy->book.failed);
}

void trace_free(Trace *trace)
{
    rulebook_free(&trace->book);
    trace->trial = 0;
}
