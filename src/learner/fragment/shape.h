/* Rewriting a CF: on other inputs, or with its concepts spelled out. */
#ifndef MXOF_LEARNER_FRAGMENT_SHAPE_H
#define MXOF_LEARNER_FRAGMENT_SHAPE_H

#include "learner/fragment/store.h"

/*
 * Builds a literal of another store in `store`, with `places[a]` for each attribute a and with
 * every concept spelled out. NO_LITERAL past MAX_LEAVES or when memory runs out.
 */
Literal shape_place(FragmentStore *store, const FragmentStore *from, Literal literal,
                    const int *places);

/* Replaces each named leaf of it, but for tests, by its definition. NO_LITERAL past MAX_LEAVES or
 * when memory runs out. */
Literal concepts_unfold(FragmentStore *store, Literal literal);

#endif
