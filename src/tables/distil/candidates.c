#include "tables/distil/candidates.h"

#include <stdlib.h>
#include <string.h>

void candidates_free(Candidates *candidates)
{
    if (!candidates)
        return;
    store_free(&candidates->store);
    arena_free(&candidates->arena);
    free(candidates->values);
    free(candidates->matched);
    free(candidates);
}

void candidates_match(const Candidates *candidates, Conjunction condition, ExampleSet *matched)
{
    const int batches = candidates->examples->batches;
    memset(matched, 0xFF, (size_t)batches * sizeof(BatchBits));
    for (int i = 0; i < condition.length; i++) {
        const ExampleSet *values = &candidates->values[literal_fragment(condition.literals[i])];
        const bool negated = literal_negated(condition.literals[i]);
        for (int b = 0; b < batches; b++)
            matched->batches[b] =
                batch_and(matched->batches[b], batch_flip_if(values->batches[b], negated));
    }
}

static bool take_fittest(Candidates *candidates, const RuleBook *book)
{
    const Rule **ranked = rulebook_rank(book);
    if (!ranked)
        return false;
    for (int i = 0; i < book->count && candidates->count < MOST_CANDIDATES; i++)
        if (ranked[i]->condition.length > 0 && ranked[i]->condition.length <= LONGEST_CONDITION &&
            ranked[i]->stats.experience > 0)
            candidates->conditions[candidates->count++] = conjunction_import(
                &candidates->arena, &candidates->store, &book->store, ranked[i]->condition);
    free(ranked);
    return !candidates->store.failed && !candidates->arena.failed;
}

static bool evaluate(Candidates *candidates)
{
    const Examples *examples = candidates->examples;
    const int count = candidates->store.count;
    BatchBits *values = malloc((size_t)count * sizeof *values);
    candidates->values = malloc((size_t)count * sizeof *candidates->values);
    candidates->matched = malloc((size_t)(candidates->count + 1) * sizeof *candidates->matched);
    const bool ok = values && candidates->values && candidates->matched;
    for (int b = 0; ok && b < examples->batches; b++) {
        memcpy(values, examples_inputs(examples, b), (size_t)examples->attributes * sizeof *values);
        store_evaluate(&candidates->store, values, 0);
        for (int id = 0; id < count; id++)
            candidates->values[id].batches[b] = values[id];
    }
    for (int i = 0; ok && i < candidates->count; i++)
        candidates_match(candidates, candidates->conditions[i], &candidates->matched[i]);
    free(values);
    return ok;
}

Candidates *candidates_new(const RuleBook *book, const Examples *examples)
{
    Candidates *candidates = calloc(1, sizeof *candidates);
    if (!candidates)
        return NULL;
    candidates->examples = examples;
    if (store_init(&candidates->store, examples->attributes) && take_fittest(candidates, book) &&
        evaluate(candidates))
        return candidates;
    candidates_free(candidates);
    return NULL;
}
