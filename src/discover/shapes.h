/* Analogy: what another task knows may hold here too, on other inputs. */
#ifndef MXOF_DISCOVER_SHAPES_H
#define MXOF_DISCOVER_SHAPES_H

#include "discover/glance.h"

/* Makes words of the placings of the search's shapes that pay, beside a formula's own. */
void shapes_place(Search *search, const Glance *glance, Literal formula);

/* The same for the pieces of a formula that have one of those shapes already. */
void shapes_recognise(Search *search, Literal formula);

#endif
