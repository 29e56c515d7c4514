/*
 * A task's answer: one short formula, distilled from its rules. The examples that it has seen only
 * choose among those rules and trim them, unless the task's concept is the better formula.
 */
#ifndef MXOF_DISCOVER_ANSWER_ANSWER_H
#define MXOF_DISCOVER_ANSWER_ANSWER_H

#include "discover/answer/simplify.h"
#include "learner/fragment/print.h"

typedef struct {
    FragmentStore store;
    Formula formula;
    int examples; /* that it was chosen on */
} Answer;

/* The answer is to be freed even after a failure, which is one of memory. */
bool answer_distil(Answer *answer, const RuleBook *book, const Examples *examples);

/* The same at a fraction of the cost, for use while learning. It has no formula unless one errs on
 * at most `tolerated` examples. */
bool answer_distil_briefly(Answer *answer, const RuleBook *book, const Examples *examples,
                           int tolerated);

void answer_free(Answer *answer);

/* In the syntax of formulas. The notation's own store is not used. */
void answer_print(Text *out, const Answer *answer, Notation notation);

/* Its value on a batch, given the attributes' in `values`, which has room for the whole store. */
BatchBits answer_evaluate(const Answer *answer, BatchBits *values);

#endif
