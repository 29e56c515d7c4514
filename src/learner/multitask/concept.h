/*
 * Concepts, our extension: a solved task's answer, frozen, as one leaf for the others. It is judged
 * by the task's own examples alone. One that errs is distilled again, and one that fails badly, as
 * when the problem changes, is withdrawn. Tasks that have it keep it, for as long as it earns its
 * place.
 */
#ifndef MXOF_LEARNER_MULTITASK_CONCEPT_H
#define MXOF_LEARNER_MULTITASK_CONCEPT_H

#include "learner/multitask/answers.h"
#include "learner/multitask/score.h"

typedef struct {
    FragmentStore store;
    int id;          /* or NO_FRAGMENT */
    int first_at;    /* the trial of the run at which the task first had one, or 0 */
    int next_review; /* 0 while the task is not promising */
    int patience;
    bool revisited; /* in the epoch that is ending, it was found missing or wrong */
} Concept;

bool concept_init(Concept *concept, int attributes);
void concept_free(Concept *concept);

/* Takes a formula of another store. False when memory runs out. */
bool concept_define(Concept *concept, TaskMoment moment, const FragmentStore *from,
                    Literal formula);

/* For each epoch's end, which does nothing unless a review is due. False when memory runs out. */
bool concept_review(Concept *concept, const Learner *learner, const Score *score,
                    TaskMoment moment);

void concept_archive(Concept *concept, Archive *archive);

#endif
