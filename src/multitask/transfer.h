/*
 * Transfer into one task. The OLs are frozen during an epoch, so all of Algorithm 1 but its random
 * draws is worked out once, as a list of offers.
 */
#ifndef MXOF_MULTITASK_TRANSFER_H
#define MXOF_MULTITASK_TRANSFER_H

#include "multitask/faculty.h"
#include "xof/breeder.h"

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
    bool by_analogy;     /* CFs may be put on other inputs, even a lone task's own */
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
    int original; /* what an analogy made it from, in the inbox's `originals` */
    int count;
    const TransferRule *rule; /* whose own pick it was, or NULL for Algorithm 1 */
    float threshold;
    float fitness;     /* cf.f(i) */
    Overlap common;    /* C(i, a) */
    int rivals;        /* the size of S_ecf */
    float own_fitness; /* of the target's OL, which the vote competed with */
} Arrival;

enum { MAX_HINTS = 32 };

/* What a task may take in one epoch. */
typedef struct {
    const TransferRule *rule;
    uint64_t givers;        /* a bit for each task */
    uint64_t elders;        /* the tasks whose concepts it may build on */
    uint64_t refused;       /* the hash of a CF that it does not take, or 0 */
    const Faculty *faculty; /* may be NULL */
    bool concepts;
} Access;

/* A CF of any source. */
typedef struct {
    const FragmentStore *store;
    SharedCf cf;
    int source;
} Gift;

typedef struct {
    const Pool *pool;
    int target;
    Access access;
    Breeding *breeding;
    Gift concepts[2 * MAX_TASKS];
    float concept_totals[2 * MAX_TASKS]; /* running sums of their weights */
    int concept_count;
    FragmentStore hint_store; /* the owner fills in these three before each epoch */
    int hints[MAX_HINTS];
    int hint_count;
    FragmentStore originals, workbench; /* for analogies */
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

/* Starts an epoch, and connects the breeder to the sources. */
void inbox_open(Inbox *inbox, const Pool *pool, int target, Breeding *breeding, Access access);
void inbox_free(Inbox *inbox);

/* The rule's own pick, or NULL if it has none or nothing to draw from. */
static inline Pick *inbox_rule_pick(const Inbox *inbox)
{
    return inbox->source_count || inbox->access.rule->by_analogy ? inbox->access.rule->pick : NULL;
}

/* Whether the target has all the attributes that a CF of the pool reads, and does not refuse it. */
bool inbox_can_read(const Inbox *inbox, int fragment);

/* Hands the target a CF of the pool, and notes its arrival. Returns its id there, or NO_FRAGMENT.
 */
int inbox_receive(Inbox *inbox, Arrival arrival);

/* The same for one that was drawn from a source's OL, whatever its relatedness. It checks that the
 * target can read it. */
int inbox_probe(Inbox *inbox, Gift gift, const TransferRule *rule);

/* The same for a CF of any store, by one of our extensions. It checks that the target can read it.
 */
int inbox_take(Inbox *inbox, Gift gift, const Gift *original, const TransferRule *rule);

/* A CF of a task's frozen OL, by roulette. */
Gift transfer_draw(const Pool *pool, int source, Random *random);

/* Lines 5 to 10 of Algorithm 1, for one CF of the source's OL. */
Offer transfer_appraise(const Pool *pool, int source, SharedCf cf, int target);

/* Algorithm 1 for a given threshold, and a roulette point from 0 to 1. NULL if S_ecf is empty. */
const Offer *transfer_select(const Inbox *inbox, float threshold, float point, int *rivals);

#endif
