/*
 * From a function to a short formula. Variables that act only through an AND, XOR, MUX or MAJ of
 * their own are merged into one, again and again: that is disjoint-support decomposition, and it
 * gives a read-once function back with each input once. What is left is split on a variable.
 */
#ifndef MXOF_DISCOVER_DECOMPOSE_H
#define MXOF_DISCOVER_DECOMPOSE_H

#include "discover/bdd.h"
#include "learner/fragment/store.h"

enum { MAX_VARIABLES = 320 };

/* `meanings` has MAX_VARIABLES places, with a literal for each variable. NO_LITERAL if it takes
 * over `most_leaves`, or is constant. */
Literal decompose(Bdd *bdd, int function, FragmentStore *store, const Literal *meanings,
                  int most_leaves);

#endif
