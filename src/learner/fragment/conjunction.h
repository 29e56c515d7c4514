/*
 * The condition of any rule: signed CFs that must all hold. It does not own its literals. A
 * learner's are sorted and distinct, as conjunction_add keeps them.
 */
#ifndef MXOF_LEARNER_FRAGMENT_CONJUNCTION_H
#define MXOF_LEARNER_FRAGMENT_CONJUNCTION_H

#include "base/memory.h"
#include "learner/fragment/evaluate.h"
#include "learner/fragment/store.h"

typedef struct {
    Literal *literals;
    int length;
    int limit; /* the room that `literals` has */
} Conjunction;

/* Does nothing if the literal is already there, or the condition is full. */
static inline void conjunction_add(Conjunction *condition, Literal literal)
{
    int at = condition->length;
    while (at > 0 && condition->literals[at - 1] > literal)
        at--;
    if (condition->length == condition->limit || (at > 0 && condition->literals[at - 1] == literal))
        return;
    for (int i = condition->length++; i > at; i--)
        condition->literals[i] = condition->literals[i - 1];
    condition->literals[at] = literal;
}

static inline void conjunction_remove(Conjunction *condition, int index)
{
    condition->length--;
    for (int i = index; i < condition->length; i++)
        condition->literals[i] = condition->literals[i + 1];
}

/* The literal's index, or -1. */
static inline int conjunction_find(const Conjunction *condition, Literal literal)
{
    int index = condition->length - 1;
    while (index >= 0 && condition->literals[index] != literal)
        index--;
    return index;
}

/* Whether each of some sorted literals is in the condition. */
static inline bool conjunction_includes(const Conjunction *condition, const Literal *literals,
                                        int count)
{
    int found = 0;
    for (int i = 0; i < condition->length && found < count; i++)
        found += condition->literals[i] == literals[found];
    return found == count;
}

/* One bit per literal, so a subset's signature is a subset too. */
static inline uint64_t literals_signature(const Literal *literals, int count)
{
    uint64_t signature = 0;
    for (int i = 0; i < count; i++)
        signature |= UINT64_C(1) << (literals[i] * UINT32_C(0x9E3779B1) >> 26);
    return signature;
}

/* `to` must have the room. */
static inline void conjunction_copy(Conjunction *to, Conjunction from)
{
    for (to->length = 0; to->length < from.length; to->length++)
        to->literals[to->length] = from.literals[to->length];
}

/* Where it holds, among the instances of `within`. `values` has one BatchBits per fragment. */
static inline BatchBits conjunction_value(const BatchBits *values, Conjunction condition,
                                          BatchBits within)
{
    for (int i = 0; i < condition.length; i++)
        within = batch_and(within, literal_value(values, condition.literals[i]));
    return within;
}

/* The leaves of all its CFs. */
int conjunction_leaves(const FragmentStore *store, Conjunction condition);

/* The same in every store, whatever the order of its literals. */
uint64_t conjunction_hash(const FragmentStore *store, Conjunction condition);

/* A copy in the arena, whose CFs are in `store`. It is empty if either has failed. */
Conjunction conjunction_import(Arena *arena, FragmentStore *store, const FragmentStore *from,
                               Conjunction condition);

/* The same within one store, with room for `limit` literals. */
Conjunction conjunction_keep(Arena *arena, Conjunction condition, int limit);

/* When reading, the literals are put in the arena. */
void conjunction_archive(Conjunction *condition, const FragmentStore *store, Arena *arena,
                         Archive *archive);

#endif
