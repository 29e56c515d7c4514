/* The second step to an answer: a cover's function, on as few inputs and in as few leaves as we can
 * find. */
#ifndef MXOF_DISCOVER_ANSWER_SIMPLIFY_H
#define MXOF_DISCOVER_ANSWER_SIMPLIFY_H

#include "discover/distil/lists.h"

typedef struct {
    Literal literal; /* NO_LITERAL for a constant */
    bool constant;
    int leaves;
    int wrong; /* of the examples */
} Formula;

/* Builds it in `store`, which has the examples' attributes. False when memory runs out. */
bool simplify(Formula *formula, FragmentStore *store, const DecisionList *cover,
              const Candidates *candidates);

#endif
