/*
 * The one search for a short formula, our extension. It believes whatever makes the examples'
 * labels shorter to describe, counting the bits that name the formula. moves.c changes a formula
 * with the words at hand. When that leaves mistakes, three screens look at them for new words:
 * pairs, shapes and tests on numbers.
 */
#ifndef MXOF_DISCOVER_DISCOVER_H
#define MXOF_DISCOVER_DISCOVER_H

#include "discover/search.h"
#include "learner/xof/rulebook.h"

typedef struct {
    Literal start;         /* the best formula so far, or a constant */
    const RuleBook *rules; /* another to start from; may be NULL */
    bool builds;           /* new terms may be built, and not only known ones tested */
    double effort;         /* for each step, in passes over one batch */
} Quest;

/* The cheapest formula that it finds. Whatever is lent is one leaf in it. */
Literal discover(Search *search, Quest quest);

/* That formula as an answer: written out but for the lasting words, and shortest when so.
 * NO_LITERAL if that is too large. */
Literal discover_answer(Search *search, Literal formula, Quest quest);

/* Whether one answer is better than another. Digits give way to tests of up to twice their price.
 */
bool discover_prefers(Search *search, Literal a, Literal b);

/* Whether a formula has tests and is long, or reads digits, so that a plainer one may exist. */
bool discover_is_wordy(Search *search, Literal formula);

#endif
