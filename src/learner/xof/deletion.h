/*
 * The roulette wheel that picks rules for deletion. Votes sit under a tree of sums, so a spin
 * looks at a few dozen numbers however large the population is.
 */
#ifndef MXOF_LEARNER_XOF_DELETION_H
#define MXOF_LEARNER_XOF_DELETION_H

#include "base/random.h"
#include "learner/xof/kernels.h"

enum { WHEEL_FANOUT = 8, WHEEL_LEVELS = 6 };

typedef struct {
    uint32_t *votes;              /* by slot */
    uint64_t *sums[WHEEL_LEVELS]; /* each of WHEEL_FANOUT entries of the level below */
    int levels;                   /* the last holds only the total */
    int counted;                  /* slots from here on have no votes */
    float mean_fitness;           /* per micro-classifier, at the last recount */
} Wheel;

bool wheel_init(Wheel *wheel, int capacity);
void wheel_free(Wheel *wheel);

void wheel_recount(Wheel *wheel, const Rules *rules, const Parameters *parameters,
                   const Kernels *kernels);

/* After votes have moved to other slots, where no recount is due. */
void wheel_follow(Wheel *wheel);

/* Renews one rule's vote, after its birth or a change of its numerosity. */
void wheel_revise(Wheel *wheel, const Rules *rules, const Parameters *parameters, int slot);

/* The slot of a living rule. There must be one. */
int wheel_spin(const Wheel *wheel, Random *random);

void wheel_archive(Wheel *wheel, const Rules *rules, Archive *archive);

#endif
