/*
 * Counting and comparing, our extension. Once inputs are declared as numbers and boards, a few
 * questions about them suggest themselves, whatever the tasks are. Each is one leaf.
 */
#ifndef MXOF_LEARNER_FRAGMENT_PHRASES_H
#define MXOF_LEARNER_FRAGMENT_PHRASES_H

#include "learner/fragment/names.h"

/* Fills in the phrases from the groups. False when memory runs out. */
bool phrases_suggest(FormulaNames *names);

#endif
