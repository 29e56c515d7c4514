/*
 * Whether an answer and a problem differ on any input, decided by logic within a fixed effort.
 * Decision diagrams come first, as they settle parities, counts and sums however those are written.
 * The SAT solver settles much that has no small diagram, such as products that both sides share.
 */
#ifndef MXOF_LEARNER_MULTITASK_EXTENSIONS_PROOF_H
#define MXOF_LEARNER_MULTITASK_EXTENSIONS_PROOF_H

#include "learner/problem/problem.h"
#include "learner/problem/sat.h"

/* An answer beside its problem's formula, in one store, so that what they share is there once. */
typedef struct {
    Problem *problem;
    FragmentStore store; /* `failed` tells of any lack of memory */
    Literal answer;      /* may be ALWAYS_0 or ALWAYS_1 */
    Literal truth;       /* NO_LITERAL for a table */
    Literal allowed;     /* within the domain; NO_LITERAL for everywhere */
} Miter;

/* Each searches for an input on which they differ. */
SatResult proof_by_diagram(Miter *miter, InputSet *found);
SatResult proof_by_solver(Miter *miter, InputSet *found);

#endif
