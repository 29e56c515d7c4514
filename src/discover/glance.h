/*
 * The fast screen, for when there are too many guesses to be words. On a balanced sample of a
 * formula's mistakes, one popcount for each 64 examples says how well a guess goes with them.
 */
#ifndef MXOF_DISCOVER_GLANCE_H
#define MXOF_DISCOVER_GLANCE_H

#include "discover/hole.h"

typedef struct {
    Goal goal;
    ExampleSet drawn; /* both of its sides, which are about equally large */
} Glance;

/* Where the formula is true, and where it is false, as many examples of one class as of the other.
 */
void glance_at_mistakes(Glance *glance, Search *search, Literal formula);

/* The same as seen through an XOR with a partner, under which the right guess shows nothing alone.
 */
void glance_through(Glance *glance, Search *search, const Glance *plain, Literal partner);

/* The bits that a formula saves of it. */
double glance_saved(Search *search, const Glance *glance, Literal formula);

/* The same beside the word that makes it most needless, or less as soon as it is under `least`. */
double glance_saved_anew(Search *search, const Glance *glance, Literal formula, double least);

/* Makes words of the XORs of two words that pay. */
void glance_for_pairs(Search *search, const Glance *glance);

#endif
