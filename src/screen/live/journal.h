/*
 * What a run remembers of its transfers and of where its CFs came from. It only watches the
 * engine, at each epoch's end, and forgets its oldest entries to stay within a fixed size.
 */
#ifndef MXOF_SCREEN_LIVE_JOURNAL_H
#define MXOF_SCREEN_LIVE_JOURNAL_H

#include "report/experiment/help.h"

typedef enum { FATE_IN_RULES, FATE_DROPPED, FATE_ADOPTED } Fate;

/* The arrivals of one CF from one source in one target, for as long as they keep coming. */
typedef struct {
    int serial;
    int target;
    int fragment;    /* in the journal's store */
    int original;    /* there too, if it came by analogy; or NO_FRAGMENT */
    int last_id;     /* in the target's store, when it was last looked for */
    Arrival arrival; /* the first, with the count of all */
    int first_trial, last_trial;
    Fate fate;
    int fate_trial;
    int rules, most_rules; /* that hold the CF: now, and at any epoch's end */
    bool own_work;         /* the target had also built it itself */
    bool first_adoption;   /* of this CF by any task */
} Transfer;

/* The first time that a task listed a built CF. */
typedef struct {
    int fragment, task, trial;
    Origin origin; /* its trial is by the run's count */
    bool own_find; /* it has tests that the task has built, and nothing named that was lent */
} Listing;

typedef struct {
    TaskSet listed_by;
    bool adopted;
} FragmentMarks;

typedef struct {
    int64_t received;
    int adopted;
} Flow;

typedef struct {
    FragmentStore store;
    FragmentMarks *marks;
    int mark_capacity;
    int compact_above;
    Transfer *transfers;
    int transfer_count, transfer_capacity, serials;
    Listing *listings; /* oldest first */
    int listing_count, listing_capacity;
    Flow *flows; /* by pair_index, over the whole run */
    int flow_count;
    Help help;
} Journal;

/* A place for each ordered pair of tasks that stays put as tasks are added. Teachers and hints
 * share the target's own. */
static inline int pair_index(int source, int target)
{
    source = source < FIRST_TEACHER ? source : target;
    return source < target ? target * target + source : source * source + source + target;
}

/* The store has room for tasks of up to `attributes`. */
void journal_init(Journal *journal, int attributes);
void journal_copy(Journal *copy, const Journal *journal);
void journal_free(Journal *journal);
size_t journal_bytes(const Journal *journal);

/* Takes note of the epoch that has just ended. `twin` learns alone, or is NULL. */
void journal_update(Journal *journal, const System *system, const System *twin);

/* Puts the transfers with the latest news first. */
void journal_sort(Journal *journal);

Flow journal_flow(const Journal *journal, int source, int target);

/* When it first arrived, or was adopted. */
static inline int transfer_news_trial(const Transfer *transfer)
{
    return transfer->fate == FATE_ADOPTED ? transfer->fate_trial : transfer->first_trial;
}

#endif
