/* Where tests exclude each other, AND and OR say what an XOR or a vote of them says. */
#ifndef MXOF_DISCOVER_PLAIN_H
#define MXOF_DISCOVER_PLAIN_H

#include "discover/search.h"

/* A formula with the same leaves, and the same values on the examples. */
Literal formula_plain(Search *search, Literal formula);

#endif
