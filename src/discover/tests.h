/* Tests on numbers, such as `exam + homework >= 50`: finding those that a formula lacks. */
#ifndef MXOF_DISCOVER_TESTS_H
#define MXOF_DISCOVER_TESTS_H

#include "discover/search.h"

/* Which terms are tried: those within a step of a known one, within a step of the inputs too, or
 * all that keep telling more. */
typedef enum { REACH_KNOWN, REACH_NEAR, REACH_ANY } Reach;

/* Makes words of the tests that pay. */
void tests_find(Search *search, Literal formula, Reach reach);

#endif
