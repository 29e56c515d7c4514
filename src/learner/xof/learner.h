/*
 * One task's learner: the XCS cycle over conditions of CFs. It is fed a batch of instances at a
 * time, and can stop after any trial. It holds pointers into itself, so it must not be moved.
 */
#ifndef MXOF_LEARNER_XOF_LEARNER_H
#define MXOF_LEARNER_XOF_LEARNER_H

#include "learner/problem/problem.h"
#include "learner/xof/breeder.h"
#include "learner/xof/deletion.h"

#define REWARD 1000.0F

typedef enum {
    OUTCOME_SKIPPED,
    OUTCOME_WRONG_0,
    OUTCOME_RIGHT_0,
    OUTCOME_WRONG_1,
    OUTCOME_RIGHT_1,
    OUTCOMES
} Outcome;

typedef enum { CHILD_INSERTED, CHILD_DUPLICATE, CHILD_SUBSUMED } ChildFate;

/* What the last trial did. Its slots stay good until the next batch. */
typedef struct {
    bool covered[2];
    float predictions[2];
    int answer, action;
    float reward;
    float mean_age;
    bool bred, crossed;
    int parents[2];
    Mutation mutations[2];
    ChildFate fates[2];
    int child_slots[2], child_actions[2];
    int deletions;
} TrialNotes;

typedef struct {
    LearnerKind kind;
    Parameters parameters;
    const Breeder *breeder;
    const Kernels *kernels;
    Breeding breeding;

    Random random;
    int trials;
    Features features;
    Rules rules;
    Wheel wheel;
    ObservedList observed;

    Batch batch;
    int position, batch_length;
    BatchBits ahead; /* the instances of the batch after the current one */

    /* Section 4's generality rate: this epoch's sum and count, and the last epoch's mean. */
    double rate_sum;
    int rate_count;
    float generality_rate;

    /* Room for one trial's work. */
    RuleList sets[2];
    float *merits, *rates;
    int *positions;
    Conjunction children[2];
    TrialNotes last;
} Learner;

/* The learner is to be freed even after a failure. */
bool learner_init(Learner *learner, LearnerKind kind, const Parameters *parameters, int attributes,
                  Random random);
void learner_free(Learner *learner);

/* Reclaims unused CFs, which may change their ids. */
void learner_begin_epoch(Learner *learner);

/* Takes the first `length` instances of a batch as the next trials. */
void learner_begin_batch(Learner *learner, Batch batch, int length);

/* After loading an archive, hands back the batch that was in use. */
void learner_resume_batch(Learner *learner, Batch batch);

/* Answers the next instance, and then learns from it. */
Outcome learner_trial(Learner *learner);

/* What a rule made by covering starts with. */
RuleStats learner_covering_stats(const Learner *learner);

/* Renews the OL. */
void learner_end_epoch(Learner *learner);

/* Reading needs a learner that has not yet had a trial. */
void learner_archive(Learner *learner, Archive *archive);

static inline bool learner_failed(const Learner *learner)
{
    return learner->rules.failed || learner->features.store.failed;
}

#endif
