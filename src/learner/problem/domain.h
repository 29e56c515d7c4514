/*
 * The inputs that can occur. A number with a range stays within it, and of a list of values exactly
 * one holds. `names` may be NULL, and `attributes` must not end within such a group.
 */
#ifndef MXOF_LEARNER_PROBLEM_DOMAIN_H
#define MXOF_LEARNER_PROBLEM_DOMAIN_H

#include "base/random.h"
#include "learner/fragment/names.h"
#include "learner/problem/kind.h"

/* Bit a is attribute a. */
typedef struct {
    uint64_t bits[MAX_BITS / WORD_BITS];
} InputSet;

static inline int input_set_count(const InputSet *set)
{
    int count = 0;
    for (int w = 0; w < COUNT_OF(set->bits); w++)
        count += word_count(set->bits[w]);
    return count;
}

static inline bool group_is_limited(const InputGroup *group)
{
    return group->kind == GROUP_RANGE || group->kind == GROUP_VALUES;
}

/* How many values a limited group can take. */
static inline int64_t group_choices(const InputGroup *group)
{
    return group->kind == GROUP_VALUES ? group->count : (int64_t)(group->most - group->least) + 1;
}

/* A task's own bits may end within a group. This is where that group ends. */
int domain_attributes(const FormulaNames *names, int bits);

/* A batch in which every input that can occur is as likely. */
void domain_draw(const FormulaNames *names, int attributes, BatchBits *inputs, Random *random);

/* The instances of a batch that can occur. */
BatchBits domain_holds(const FormulaNames *names, int attributes, const BatchBits *inputs);

/* The same as a circuit, for the groups that are read. NO_LITERAL if none of those is limited, or
 * the store has failed. */
Literal domain_circuit(const FormulaNames *names, FragmentStore *store, const InputSet *read);

/* In how many ways the attributes can be set, apart from those that are left out. */
double domain_size(const FormulaNames *names, int attributes, const InputSet *left_out);

/* What the roots and the store's gates read, with the rest of each limited group. */
InputSet domain_inputs_read(const FormulaNames *names, const FragmentStore *store,
                            const Literal *roots, int root_count);

#endif
