/*
 * How conditions are made and changed. The XCS cycle knows only this table, so another kind of
 * condition is another table.
 */
#ifndef MXOF_LEARNER_XOF_BREEDER_H
#define MXOF_LEARNER_XOF_BREEDER_H

#include "base/random.h"
#include "learner/fragment/conjunction.h"
#include "learner/xof/observed.h"

/* The way in for other tasks' CFs. A call that gives a CF has already received it. */
typedef struct {
    void *context;
    /* Draws at most one external candidate, and returns its vote, or 0 for none. */
    float (*offer)(void *context, Random *random);
    /* The candidate just drawn. */
    int (*accept)(void *context);
    /* Ours, asked before all else: an audition's winner or a probe, or else NO_FRAGMENT. */
    int (*first)(void *context, Random *random);
} Importer;

/* What a breeder works with. All that it makes must match the instance. */
typedef struct {
    const Parameters *parameters;
    Features *features;
    const ObservedList *observed;
    Importer importer; /* all zeros for none */
    Random *random;
    int instance; /* in the batch */
    int trial;
} Breeding;

typedef enum {
    MUTATION_NONE,
    MUTATION_MERGE,
    MUTATION_ADD,
    MUTATION_ADD_BUILT,
    MUTATION_REMOVE,
    MUTATION_SEVERAL
} Mutation;

static inline Mutation mutation_and(Mutation so_far, Mutation next)
{
    return so_far == MUTATION_NONE ? next : MUTATION_SEVERAL;
}

typedef struct {
    /* Fills an empty condition. */
    void (*cover)(const Breeding *breeding, Conjunction *condition);
    /* Fills two empty children from two parents. */
    void (*cross)(const Breeding *breeding, const Conjunction parents[2], Conjunction children[2]);
    Mutation (*mutate)(const Breeding *breeding, Conjunction *condition);
} Breeder;

extern const Breeder xof_breeder, xcs_breeder, xcscfc_breeder;

#endif
