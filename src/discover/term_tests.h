/* Tests on numbers, such as `exam + homework >= 50`: finding those that a formula lacks. */
#ifndef MXOF_DISCOVER_TERM_TESTS_H
#define MXOF_DISCOVER_TERM_TESTS_H

#include "discover/term.h"

/* Makes words of the tests that pay. */
void term_tests_find(Search *search, Literal formula, Reach reach);

#endif
