#include "explain/ballot.h"

#include <stdlib.h>

#include "base/must.h"

Instance instance_at_random(const char *name)
{
    Random random = random_stream(0, name, "example");
    Instance instance;
    for (int w = 0; w < COUNT_OF(instance.bits); w++)
        instance.bits[w] = random_bits(&random);
    return instance;
}

Ballot ballot_new(const RuleBook *book, bool mirrored)
{
    return (Ballot){
        book, mirrored, must_alloc((size_t)book->store.count + WORD_BITS, sizeof(BatchBits)), {0}};
}

void ballot_free(Ballot *ballot)
{
    free(ballot->values);
}

void ballot_fill(Ballot *ballot, const Instance *instance)
{
    for (int a = 0; a < ballot->book->store.attributes; a++)
        ballot->values[a] = batch_first(bits_get(instance->bits, a) ? BATCH_SIZE : 0);
}

void ballot_count(Ballot *ballot)
{
    store_evaluate(&ballot->book->store, ballot->values, 0);
    rulebook_vote(ballot->book, ballot->mirrored, ballot->values, ballot->chances);
}

bool ballot_matches(const Ballot *ballot, const Rule *rule)
{
    return conjunction_value(ballot->values, rulebook_literals(ballot->book, rule), rule->length,
                             batch_first(1))
        .words[0];
}
