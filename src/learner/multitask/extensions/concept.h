/*
 * Concepts, our extension: a task's answer as one leaf for the others, under the task's name. It is
 * judged by the task's own examples alone, and is withdrawn when the task's problem changes. Rules
 * that have an older version keep it, for as long as it earns its place.
 */
#ifndef MXOF_LEARNER_MULTITASK_EXTENSIONS_CONCEPT_H
#define MXOF_LEARNER_MULTITASK_EXTENSIONS_CONCEPT_H

#include "learner/fragment/store.h"

typedef struct {
    FragmentStore store;
    int id;       /* or NO_FRAGMENT */
    int first_at; /* the trial of the run at which the task first had one, or 0 */

    /* What the epoch that is ending has brought. */
    bool proposed; /* the task's draft is to be the new one */
    bool followed; /* which is so like the last that others' answers may follow it */
    bool withdrawn;
} Concept;

bool concept_init(Concept *concept, int attributes);
void concept_free(Concept *concept);

/* Takes a formula of another store under a name. False when memory runs out. */
bool concept_define(Concept *concept, const char *name, const FragmentStore *from, Literal formula);

void concept_archive(Concept *concept, Archive *archive);

#endif
