/* The built-in problems, each computed for a whole batch at once. */
#ifndef MXOF_LEARNER_PROBLEM_BOOLEAN_H
#define MXOF_LEARNER_PROBLEM_BOOLEAN_H

#include "base/bits.h"
#include "learner/problem/kind.h"

BatchBits boolean_labels(ProblemKind kind, const BatchBits *inputs, int bits);

#endif
