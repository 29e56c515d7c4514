/* What a search puts on offer to the task's rules, and to whom each piece is owed. */
#ifndef MXOF_DISCOVER_OFFER_H
#define MXOF_DISCOVER_OFFER_H

#include "discover/audition.h"
#include "discover/search.h"

/* Puts the winners that were found by a screen before a new search. */
void audition_recall(const Audition *audition, Search *search);

typedef struct {
    bool fresh; /* a shape has found a new place, so there may be more */
    bool whole; /* the formula itself is one */
} Offered;

/* Makes winners of a formula's lent words, and of its pieces that are mostly lent. If the task
 * `builds`, as its twin does, so is the whole. None has the hash `refused`. */
Offered audition_offer(Audition *audition, Search *search, Literal formula, int trials,
                       uint64_t refused, bool builds);

#endif
