/*
 * Near misses: examples just inside and just outside a formula's class. Uniform draws of two wide
 * numbers never tell a >= b from a > b, and never show a == b at all.
 *
 * A Border holds pairs of inputs that differ a little, and whose classes differ. survey.c finds
 * them once. Each batch walks some of them along the border, so its near misses are new.
 */
#ifndef MXOF_LEARNER_PROBLEM_BORDER_H
#define MXOF_LEARNER_PROBLEM_BORDER_H

#include "learner/problem/domain.h"

/* A block is a batch of pairs. Instance i is of the rarer class, and i + BLOCK_PAIRS its partner.
 */
enum { BORDER_BLOCKS = 4, BLOCK_PAIRS = BATCH_SIZE / 2, MOST_RARE_GATES = 16 };

typedef struct {
    const FormulaNames *names;
    FragmentStore store;
    Literal rarer;    /* holds for the rarer class */
    Literal allowed;  /* holds within the domain; may be NO_LITERAL */
    InputSet read;    /* the other inputs stay uniform */
    int halvings;     /* of a batch, to give the share of near misses; 0 for none */
    BatchBits *pairs; /* by block, then attribute */
    /* Parts of the formula that hardly ever change, and the pairs that are there to show them. */
    int rare_gates[MOST_RARE_GATES];
    int rare_gate_count;
    BatchBits showing[BORDER_BLOCKS][MOST_RARE_GATES];
} Border;

/* The BatchBits of `room` that the next two need. */
static inline int border_room(const Border *border)
{
    return border->store.attributes + border->store.count;
}

/* Takes each pair of a block some steps along the border, and leaves them at the start of `room`.
 */
void border_walk(const Border *border, int block, BatchBits *room, Random *random);

/* Puts near misses in place of some instances of a batch. */
void border_deal(const Border *border, BatchBits *inputs, BatchBits *room, Random *random);

#endif
