/* The same function in fewer leaves, by way of a decision diagram. */
#ifndef MXOF_DISCOVER_TIDY_H
#define MXOF_DISCOVER_TIDY_H

#include "discover/search.h"

/* The formula itself if it reads each leaf once, or if its diagram takes too much effort. */
Literal formula_tidy(Search *search, Literal formula);

#endif
