/*
 * Transfer into one task. The OLs are frozen during an epoch, so all of Algorithm 1 but its random
 * draws is worked out once, as a list of offers.
 */
#ifndef MXOF_LEARNER_MULTITASK_TRANSFER_H
#define MXOF_LEARNER_MULTITASK_TRANSFER_H

#include "discover/audition.h"
#include "learner/multitask/pool.h"
#include "learner/xof/breeder.h"

typedef struct {
    int source;
    int fragment; /* in the pool */
    float relss, relcfs, vote;
    float gate; /* the highest threshold that it passes */
} Offer;

typedef int Pick(void *inbox, Random *random);

/* A way of trading CFs. transfer_modes.h lists them. */
typedef struct {
    bool by_relatedness; /* Algorithm 1 runs */
    /* What of the other tasks' is auditioned: their OLs, their answers, and the answers' shapes. */
    bool lists, answers, shapes;
    /* Comes before each pick, with the Inbox. Gives a CF from inbox_receive, or NO_FRAGMENT. May be
     * NULL. */
    Pick *pick;
    const char *noun;  /* for one such pick */
    const char *about; /* how it came about, for the screen */
} TransferRule;

/* One CF that came from one source during the epoch, with the numbers of its first arrival. */
typedef struct {
    Offer offer;
    int received; /* its id among the target's features, until the next epoch begins */
    int original; /* what an analogy made it from, in the audition's `originals` */
    int count;
    const TransferRule *rule; /* whose own pick it was, or NULL for Algorithm 1 */
    Reason reason;            /* all zeros unless it won an audition */
    float threshold;
    float fitness;     /* cf.f(i) */
    Overlap common;    /* C(i, a) */
    int rivals;        /* the size of S_ecf */
    float own_fitness; /* of the target's OL, which the vote competed with */
} Arrival;

static inline bool arrival_was_auditioned(const Arrival *arrival)
{
    return arrival->reason.share > 0;
}

/* What a task may take in one epoch. */
typedef struct {
    TransferRule rule;
    TaskSet givers;
    uint64_t refused;         /* the hash of a CF that it does not take, or 0 */
    const Audition *audition; /* whose winners it is offered */
} Access;

typedef struct {
    const Pool *pool;
    int target;
    Access access;
    Breeding *breeding;
    int sources[MAX_TASKS];
    int source_count;

    Offer *offers; /* by falling gate */
    float *totals; /* running sums of their votes */
    int offer_count, offer_capacity;
    Arrival drawn;

    Arrival *arrivals;
    int arrival_count, arrival_capacity;
    int64_t received; /* over the whole run */
    bool failed;
} Inbox;

/* Starts an epoch. */
void inbox_open(Inbox *inbox, const Pool *pool, int target, Breeding *breeding, Access access);

/* Then connects the breeder to the sources, and to any winners of auditions. */
void inbox_connect(Inbox *inbox);

void inbox_free(Inbox *inbox);

/* Whether the target has all the attributes that a CF of the pool reads, and does not refuse it. */
bool inbox_can_read(const Inbox *inbox, int fragment);

/* Hands the target a CF of the pool, and notes its arrival. Returns its id there, or NO_FRAGMENT.
 */
int inbox_receive(Inbox *inbox, Arrival arrival);

/* Lines 5 to 10 of Algorithm 1, for one CF of the source's OL. */
Offer transfer_appraise(const Pool *pool, int source, SharedCf cf, int target);

/* Algorithm 1 for a given threshold, and a roulette point from 0 to 1. NULL if S_ecf is empty. */
const Offer *transfer_select(const Inbox *inbox, float threshold, float point, int *rivals);

#endif
