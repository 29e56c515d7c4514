/* The exhaustive search for a formula of up to three leaves that gets every example right. */
#ifndef MXOF_DISCOVER_DISTIL_TINY_H
#define MXOF_DISCOVER_DISTIL_TINY_H

#include "learner/fragment/store.h"

enum { TINY_LEAVES = 3 };

/* outer(x, inner(y, z)), or a MUX or MAJ of the three. A smaller one leaves the last out. */
typedef struct {
    int size;
    Operator outer, inner;
    int turn;       /* which of its columns is x */
    unsigned signs; /* of x, y, z and the inner part */
    unsigned table;
} TinyForm;

typedef struct {
    Columns columns; /* the leaves' values */
    int batches;
    const BatchBits *classes[2];
    double tried; /* how many formulas, over all searches so far */

    TinyForm form;           /* that was found */
    int chosen[TINY_LEAVES]; /* its columns, in falling order */
    bool negated;
} TinySearch;

/* Looks among those of `size` leaves whose highest column is from `first` to before `end`. */
bool tiny_find(TinySearch *search, int size, int first, int end);

/* What was found, given the literal of each chosen column. NO_LITERAL when memory runs out. */
Literal tiny_build(const TinySearch *search, FragmentStore *store, const Literal *leaves);

#endif
