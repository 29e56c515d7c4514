/* A condition while it is being made: signed CFs that must all hold, sorted and distinct. */
#ifndef MXOF_XOF_CONDITION_H
#define MXOF_XOF_CONDITION_H

#include "fragment/store.h"

typedef struct {
    Literal *literals;
    int length;
    int limit;
} Condition;

/* Does nothing if the literal is already there, or the condition is full. */
static inline void condition_add(Condition *condition, Literal literal)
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

static inline void condition_remove(Condition *condition, int index)
{
    condition->length--;
    for (int i = index; i < condition->length; i++)
        condition->literals[i] = condition->literals[i + 1];
}

/* The literal's index, or -1. */
static inline int condition_find(const Condition *condition, Literal literal)
{
    int index = condition->length - 1;
    while (index >= 0 && condition->literals[index] != literal)
        index--;
    return index;
}

/* Whether each of some sorted literals is in the condition. */
static inline bool condition_includes(const Condition *condition, const Literal *literals,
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

#endif
