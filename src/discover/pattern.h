/* Answers and their small parts, taken off their inputs so that they can be tried on others. */
#ifndef MXOF_DISCOVER_PATTERN_H
#define MXOF_DISCOVER_PATTERN_H

#include "discover/candidate.h"

enum { MAX_PATTERNS = 96, PATTERN_LEAVES = 512, SMALL_INPUTS = 5 };

typedef struct {
    Candidate from;
    FragmentStore store; /* with an attribute for each input; the pattern is its last fragment */
    int inputs, leaves;
    int spots[PATTERN_LEAVES + 1]; /* where its inputs were, in order */
    bool hard;               /* it is more than ANDs and ORs, which a task soon finds by itself */
    bool small;              /* it is tried on any inputs, and not only moved as a whole */
    uint64_t table;          /* the truth table of a small one */
    int above[SMALL_INPUTS]; /* an earlier input that can swap with this one, or -1 */
} Pattern;

typedef struct {
    Pattern items[MAX_PATTERNS];
    int count;
    FragmentStore workbench;
    bool failed;
} Patterns;

/* They are to be freed even after a failure. */
bool patterns_init(Patterns *patterns);
void patterns_free(Patterns *patterns);

/* Unless it is there already. */
void patterns_add(Patterns *patterns, Candidate shape);

/* The one that a small formula of inputs is a placing of, or NULL. */
const Pattern *patterns_match(const Patterns *patterns, const FragmentStore *store, int fragment);

static inline Literal pattern_literal(const Pattern *pattern)
{
    return literal_of(pattern->store.count - 1, false);
}

/* Its values with input i at places[i]. `scratch` has room for `batches` of each of its fragments,
 * and the result lies there. */
const BatchBits *pattern_values(const Pattern *pattern, Columns inputs, const int *places,
                                int batches, BatchBits *scratch);

/*
 * Splits a small one as `base ^ (gate & x)`, where x is its input `slot` and the others are at
 * their places. Then one pass of columns_count tries every input as x.
 */
void pattern_split(const Pattern *pattern, Columns inputs, const int *places, int slot, int batches,
                   BatchBits *base, BatchBits *gate);

#endif
