/*
 * Transfer into one task. The OLs are frozen during an epoch, so all of Algorithm 1 but its random
 * draws is worked out once, as a list of offers.
 */
#ifndef MXOF_MULTITASK_TRANSFER_H
#define MXOF_MULTITASK_TRANSFER_H

#include "multitask/pool.h"
#include "scenario/scenario.h"
#include "xof/breeder.h"

typedef struct {
    int source;
    int fragment; /* in the pool */
    float relss, relcfs, vote;
    float gate; /* the highest threshold that it passes */
} Offer;

/* One CF that came from one source during the epoch, with the numbers of its first arrival. */
typedef struct {
    Offer offer;
    int received; /* its id among the target's features, until the next epoch begins */
    int count;
    bool probed;
    float threshold;
    float fitness;     /* cf.f(i) */
    Overlap common;    /* C(i, a) */
    int rivals;        /* the size of S_ecf */
    float own_fitness; /* of the target's OL, which the vote competed with */
} Arrival;

typedef struct {
    const Pool *pool;
    int target;
    Workshop *workshop;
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

/* Starts an epoch, and connects the workshop to the tasks whose bits are set in `teachers`. */
void inbox_open(Inbox *inbox, const Pool *pool, int target, Workshop *workshop, TransferMode mode,
                uint64_t teachers);
void inbox_free(Inbox *inbox);

/* Lines 5 to 10 of Algorithm 1, for one CF of the source's OL. */
Offer transfer_appraise(const Pool *pool, int source, SharedCf cf, int target);

/* Algorithm 1 for a given threshold, and a roulette point from 0 to 1. NULL if S_ecf is empty. */
const Offer *transfer_select(const Inbox *inbox, float threshold, float point, int *rivals);

#endif
