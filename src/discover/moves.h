/* Improving a formula, one change at a time, for as long as its description gets shorter. */
#ifndef MXOF_DISCOVER_MOVES_H
#define MXOF_DISCOVER_MOVES_H

#include "discover/search.h"

/* The result costs no more than the start. It is true where class 1 is the likelier. */
Literal moves_improve(Search *search, Literal formula);

#endif
