/* Building formulas in a normal form, in which the constants ALWAYS_0 and ALWAYS_1 fold away. */
#ifndef MXOF_DISCOVER_REWRITE_H
#define MXOF_DISCOVER_REWRITE_H

#include "learner/fragment/print.h"

static inline Literal literal_of_constant(bool value)
{
    return value ? ALWAYS_1 : ALWAYS_0;
}

/* As literal_flip_if, but NO_LITERAL stays what it is. */
static inline Literal formula_flip_if(Literal formula, bool flip)
{
    return literal_flip_if(formula, flip && formula != NO_LITERAL);
}

/*
 * An AND, XOR, MUX or MAJ of the operands, which it may change. NO_LITERAL if one of them is, if it
 * would be too large, if the constants leave a vote that is no majority, or when memory runs out.
 */
Literal formula_of(FragmentStore *store, Operator op, Literal *operands, int count);

/* The same for an AND, OR or XOR of two. */
Literal formula_of_two(FragmentStore *store, Operator op, Literal a, Literal b);

/* What is to stand for a fragment: another formula, or the fragment itself. */
typedef Literal Substitute(void *context, int fragment);

/* Asks about each leaf, and builds the formula anew from the replies. */
Literal formula_rewrite(FragmentStore *store, Literal formula, Substitute *substitute,
                        void *context);

/* The numbers, cells and constants that a test mentions. Any other leaf has a size of 1. */
int leaf_size(const FragmentStore *store, int fragment);

/* The sizes of its leaves, with all names but tests spelled out. Counting stops at MAX_LEAVES. */
int formula_size(const FragmentStore *store, int fragment);

#endif
