/* A task's answer: the one short formula that the search finds from its rules and its examples. */
#ifndef MXOF_DISCOVER_ANSWER_H
#define MXOF_DISCOVER_ANSWER_H

#include "discover/examples.h"
#include "learner/fragment/print.h"
#include "learner/xof/rulebook.h"

typedef struct {
    Literal literal; /* NO_LITERAL for a constant */
    bool constant;
    int leaves;
    int wrong; /* of the examples */
} Formula;

typedef struct {
    FragmentStore store;
    Formula formula;
    int examples; /* that it was chosen on */
} Answer;

/* `names` are for arithmetic, or NULL. The answer is to be freed even after a failure, which is one
 * of memory. */
bool answer_find(Answer *answer, const RuleBook *book, const Examples *examples,
                 const FormulaNames *names);
void answer_free(Answer *answer);

/* In the syntax of formulas. The notation's own store is not used. */
void answer_print(Text *out, const Answer *answer, Notation notation);

/* Its value on a batch, given the attributes' in `values`, which has room for the whole store. */
BatchBits answer_evaluate(const Answer *answer, BatchBits *values);

#endif
