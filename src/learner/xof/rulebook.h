/* A copy of some of a task's rules, for reading at leisure. All zeros is an empty one. */
#ifndef MXOF_LEARNER_XOF_RULEBOOK_H
#define MXOF_LEARNER_XOF_RULEBOOK_H

#include "learner/xof/learner.h"

typedef struct {
    RuleStats stats;
    int action;
    float generality;
    Conjunction condition;
} Rule;

typedef struct {
    FragmentStore store;
    Rule *rules;
    int count, capacity;
    Arena arena; /* of the conditions */
    int concept; /* in the store: what the task has told the others; or 0 */
    bool failed; /* memory ran out */
} RuleBook;

/* Starts a book with the learner's CFs and no rules. */
void rulebook_open(RuleBook *book, const Learner *learner);

/* Each returns the rule's index in the book, or -1. */
int rulebook_add(RuleBook *book, const Learner *learner, int slot);
int rulebook_add_condition(RuleBook *book, Conjunction condition, int action);

/* Starts a book with all living rules. */
void rulebook_of(RuleBook *book, const Learner *learner);

void rulebook_copy(RuleBook *copy, const RuleBook *book);
void rulebook_free(RuleBook *book);

/* For qsort, on pointers to the rules of one book. */
int rule_by_falling_fitness(const void *left, const void *right);

/* Whether one of its CFs has that hash. */
static inline bool rule_uses(const RuleBook *book, const Rule *rule, uint64_t cf)
{
    for (int i = 0; i < rule->condition.length; i++)
        if (book->store.fragments[literal_fragment(rule->condition.literals[i])].hash == cf)
            return true;
    return false;
}

/* The class that it speaks for: its action if it expects a reward, and otherwise the other. */
static inline int rule_class(const Rule *rule)
{
    return rule->stats.prediction >= REWARD / 2 ? rule->action : !rule->action;
}

/* Its term in Eq. 5 for an answer: its prediction for that action, times its fitness. */
static inline float rule_support(const Rule *rule, bool mirrored, bool answer)
{
    if (rule->action == answer)
        return rule->stats.prediction * rule->stats.fitness;
    return mirrored ? larger(REWARD - rule->stats.prediction, 0) * rule->stats.fitness : 0;
}

/* A hash of its condition and class. "1 earns a reward" and "0 earns none" have the same. */
uint64_t rulebook_meaning(const RuleBook *book, const Rule *rule);

/* Puts first the fittest of some of its rules, at most `most` and no two of one meaning. Returns
 * how many. */
int rulebook_pick_fittest(const RuleBook *book, const Rule **rules, int count, int most);

/* Its rules by falling fitness, which the caller frees; or NULL. */
const Rule **rulebook_rank(const RuleBook *book);

#endif
