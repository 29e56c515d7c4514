/* A copy of some of a task's rules, for reading at leisure. All zeros is an empty one. */
#ifndef MXOF_XOF_RULEBOOK_H
#define MXOF_XOF_RULEBOOK_H

#include "xof/vote.h"

typedef struct {
    RuleStats stats;
    int action;
    float generality;
    int offset, length;
} Rule;

typedef struct {
    FragmentStore store;
    Rule *rules;
    int count, capacity;
    Literal *literals;
    int literal_count, literal_capacity;
    bool failed; /* memory ran out */
} RuleBook;

/* Starts a book with the learner's CFs and no rules. */
void rulebook_open(RuleBook *book, const Learner *learner);

/* Each returns the rule's index in the book, or -1. */
int rulebook_add(RuleBook *book, const Learner *learner, int slot);
int rulebook_add_condition(RuleBook *book, const Literal *literals, int length, int action);

/* Starts a book with all living rules. */
void rulebook_of(RuleBook *book, const Learner *learner);

void rulebook_copy(RuleBook *copy, const RuleBook *book);
void rulebook_free(RuleBook *book);

/* Eq. 5 for a batch, on which the book's store has been evaluated. */
void rulebook_vote(const RuleBook *book, bool mirrored, const BatchBits *values,
                   float chances[BATCH_SIZE]);

/* For qsort, on pointers to the rules of one book. */
int rule_by_falling_fitness(const void *left, const void *right);

static inline const Literal *rulebook_literals(const RuleBook *book, const Rule *rule)
{
    return book->literals + rule->offset;
}

/* The class that it speaks for: its action if it expects a reward, and otherwise the other. */
static inline int rule_class(const Rule *rule)
{
    return rule->stats.prediction >= REWARD / 2 ? rule->action : !rule->action;
}

/* Whatever the order of its literals. */
uint64_t rulebook_condition_hash(const RuleBook *book, const Rule *rule);

/* A hash of its condition and class. "1 earns a reward" and "0 earns none" have the same. */
uint64_t rulebook_meaning(const RuleBook *book, const Rule *rule);

/* Puts first the fittest of some of its rules, at most `most` and no two of one meaning. Returns
 * how many. */
int rulebook_pick_fittest(const RuleBook *book, const Rule **rules, int count, int most);

/* Its rules by falling fitness, which the caller frees; or NULL. */
const Rule **rulebook_rank(const RuleBook *book);

#endif
