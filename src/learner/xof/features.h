/*
 * One task's view of the CFs: those it has built or received, their values on the current batch,
 * and where each came from. Working on a private store lets tasks run side by side without locks;
 * the shared population links their OLs at each epoch's end.
 */
#ifndef MXOF_LEARNER_XOF_FEATURES_H
#define MXOF_LEARNER_XOF_FEATURES_H

#include "learner/fragment/evaluate.h"

typedef enum {
    ORIGIN_ATTRIBUTE,
    ORIGIN_PART,
    ORIGIN_BUILT,
    ORIGIN_MERGED,
    ORIGIN_RECEIVED,
    ORIGIN_FOUND /* by the task's own search, our extension */
} OriginKind;

/* How a CF last came into use. */
typedef struct {
    OriginKind kind;
    int trial;             /* by the task's own count */
    int source;            /* the task that it was received from */
    uint32_t first_parent; /* bit i: operand i came from the first of the two joined CFs */
} Origin;

enum { ORIGIN_OPERANDS = 32 }; /* the parents of wider CFs are not recorded */

typedef struct {
    int uses;        /* by rules */
    float nominated; /* its CF-fitness so far in this epoch */
    bool listed;     /* in the OL */
    Origin origin;
} FeatureNotes;

typedef struct {
    FragmentStore store;
    BatchBits *values;
    FeatureNotes *notes;
    int *new_ids; /* filled in by features_collect */
    int capacity;
    int collect_above;
} Features;

bool features_init(Features *features, int attributes);
void features_free(Features *features);

/* Evaluates every CF on a new batch. */
void features_load(Features *features, const BatchBits *inputs);

/* The CF `a op b`, ready for use, or NO_FRAGMENT. */
int features_join(Features *features, Operator op, Literal a, Literal b, Origin origin);

/* A CF of another store, ready for use, or NO_FRAGMENT. */
int features_receive(Features *features, const FragmentStore *from, int fragment, Origin origin);

/* Reclaims unused CFs once they have piled up. Returns whether ids have changed. */
bool features_collect(Features *features);

/* Uses and listing are left to the rules and the OL. */
void features_archive(Features *features, Archive *archive);

/* The sign of a CF that is true on an instance of the batch. */
static inline Literal features_true_literal(const Features *features, int fragment, int instance)
{
    return literal_of(fragment, !bits_get(features->values[fragment].words, instance));
}

static inline bool features_in_use(const Features *features, int fragment)
{
    return features->notes[fragment].uses > 0 || features->notes[fragment].listed;
}

#endif
