/* Finding the piece that is most worth writing only once, among the lines of a program. */
#ifndef MXOF_DISCOVER_FACTOR_H
#define MXOF_DISCOVER_FACTOR_H

#include "discover/rewrite.h"

typedef struct {
    int fragment; /* or NO_FRAGMENT if nothing would make the lines shorter */
    int oldest;   /* the first line that has it */
    int owner;    /* the first line that is nothing else, or -1 */
} Factor;

/* A piece is a sub-formula, or some operands of an AND or XOR. Two lines must have it. */
Factor factor_find(FragmentStore *store, const Literal *lines, int count);

/* With `leaf` wherever it has that piece. NO_LITERAL when memory runs out. */
Literal factor_out(FragmentStore *store, Literal formula, int piece, Literal leaf);

/* The sizes of its leaves, among which a name has 1. */
int formula_length(const FragmentStore *store, Literal formula);

/* The leaves that are saved by a line of its own for a piece of that length. */
static inline int factor_saving(int length, int uses)
{
    return (uses - 1) * length - uses;
}

#endif
