/* The kinds of task, and the sizes that each Boolean problem comes in. */
#ifndef MXOF_LEARNER_PROBLEM_KIND_H
#define MXOF_LEARNER_PROBLEM_KIND_H

#include "base/error.h"
#include "learner/fragment/store.h"

enum { MAX_BITS = 1024, BLOCK_BITS = 3 };

typedef enum {
    PROBLEM_MULTIPLEXER,
    PROBLEM_PARITY,
    PROBLEM_MAJORITY,
    PROBLEM_CARRY,
    PROBLEM_HIERARCHICAL_MULTIPLEXER,
    PROBLEM_HIERARCHICAL_PARITY,
    PROBLEM_HIERARCHICAL_MAJORITY,
    PROBLEM_HIERARCHICAL_CARRY,
    PROBLEM_ADDER,
    PROBLEM_FORMULA,
    PROBLEM_DATA,
    PROBLEM_CALLBACK, /* a function of the library's user */
} ProblemKind;

/* The paper's eight problems, and a sum bit of an adder. */
extern const char *const problem_names[];

static inline bool problem_is_hierarchical(ProblemKind kind)
{
    return kind >= PROBLEM_HIERARCHICAL_MULTIPLEXER && kind <= PROBLEM_HIERARCHICAL_CARRY;
}

/* The flat problem that a hierarchical one applies to its blocks. */
static inline ProblemKind problem_top_level(ProblemKind kind)
{
    return problem_is_hierarchical(kind) ? kind - PROBLEM_HIERARCHICAL_MULTIPLEXER : kind;
}

/* Refuses a size that the problem does not have, and names the nearest that it has. */
bool problem_check_bits(ProblemKind kind, int bits, MxofError *error);

/* The start of a default task name, such as "hmux". */
const char *problem_short_name(ProblemKind kind);

#endif
