/* Putting instances of one's own making to a task's rules. */
#ifndef MXOF_EXPLAIN_BALLOT_H
#define MXOF_EXPLAIN_BALLOT_H

#include "xof/rulebook.h"

/* One instance: bit a is attribute a. */
typedef struct {
    uint64_t bits[MAX_ATTRIBUTES / WORD_BITS];
} Instance;

static inline void instance_flip(Instance *instance, int attribute)
{
    instance->bits[attribute / WORD_BITS] ^= UINT64_C(1) << attribute % WORD_BITS;
}

/* Always the same for one name. */
Instance instance_at_random(const char *name);

typedef struct {
    const RuleBook *book;
    bool mirrored;
    BatchBits *values; /* by fragment of the book; the caller fills in the attributes */
    float chances[BATCH_SIZE];
} Ballot;

Ballot ballot_new(const RuleBook *book, bool mirrored);
void ballot_free(Ballot *ballot);

/* Makes every instance of the batch the same. */
void ballot_fill(Ballot *ballot, const Instance *instance);

/* Works out the CFs' values and the chances. */
void ballot_count(Ballot *ballot);

/* Whether a rule matches the first instance of a counted ballot. */
bool ballot_matches(const Ballot *ballot, const Rule *rule);

#endif
