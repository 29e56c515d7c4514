/*
 * Reduced ordered binary decision diagrams, in which equal functions have equal ids. The usual
 * libraries have one global diagram and exit when it is full, which the engine cannot allow.
 */
#ifndef MXOF_DISCOVER_BDD_H
#define MXOF_DISCOVER_BDD_H

#include "base/base.h"

enum { BDD_FALSE, BDD_TRUE };

typedef struct {
    int variable; /* lower ones are nearer the root */
    int low, high;
} BddNode;

typedef struct {
    BddNode *nodes;
    int count, capacity;
    int *buckets;          /* twice as many as `capacity` */
    struct BddMemo *memos; /* as many as `capacity` */
    int *marks;
    int mark;
    int64_t steps_left;
    bool failed; /* it grew too large or slow, or memory ran out; every result is then BDD_FALSE */
    bool out_of_memory;
} Bdd;

void bdd_init(Bdd *bdd, int64_t most_steps);
void bdd_free(Bdd *bdd);

int bdd_variable(Bdd *bdd, int variable);

/* `high` where `condition` holds, and `low` elsewhere. */
int bdd_choose(Bdd *bdd, int condition, int low, int high);

/* The function with one variable fixed. */
int bdd_cofactor(Bdd *bdd, int function, int variable, bool value);

/* Sets a bit for each variable that the function depends on, and returns how many it has set. */
int bdd_support(Bdd *bdd, int function, uint64_t *variables);

/* Whether more than half of the functions hold. It uses the `count` + 1 ints of `room`. */
int bdd_majority(Bdd *bdd, const int *functions, int count, int *room);

static inline int bdd_flip_if(Bdd *bdd, int function, bool flip)
{
    return flip ? bdd_choose(bdd, function, BDD_TRUE, BDD_FALSE) : function;
}

static inline int bdd_and(Bdd *bdd, int a, int b)
{
    return bdd_choose(bdd, a, BDD_FALSE, b);
}

static inline int bdd_xor(Bdd *bdd, int a, int b)
{
    return bdd_choose(bdd, a, b, bdd_flip_if(bdd, b, true));
}

#endif
