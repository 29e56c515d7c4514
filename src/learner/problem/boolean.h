/* The built-in problems, as circuits. */
#ifndef MXOF_LEARNER_PROBLEM_BOOLEAN_H
#define MXOF_LEARNER_PROBLEM_BOOLEAN_H

#include "learner/problem/kind.h"

/* On the store's first `bits` attributes. NO_LITERAL if memory runs out. */
Literal boolean_circuit(FragmentStore *store, ProblemKind kind, int bits);

#endif
