/*
 * What a task keeps from one search to the next: its draft, which is the best formula so far, and
 * the winners, which are the lent words in that. Its breeder is offered those, and they must earn
 * their place in its rules. Nothing here draws on the learner's luck, so a task that takes nothing
 * is exactly its twin.
 */
#ifndef MXOF_DISCOVER_AUDITION_H
#define MXOF_DISCOVER_AUDITION_H

#include "base/task_set.h"
#include "discover/candidate.h"

enum { MAX_WINNERS = 48 };

/* In trials. The least is the usual epoch, and the longest keeps a stuck task's searches cheap. */
enum { LEAST_GAP = 250, USUAL_GAP = 2 * LEAST_GAP, LONGEST_GAP = 8000 };

/* Why a CF was taken. */
typedef struct {
    CandidateKind kind;
    bool paired;       /* it is a formula with that candidate in it */
    float share;       /* of the bits that the labels take without it, which it saves */
    float plain_share; /* the same for the best plain input in its place */
} Reason;

typedef struct {
    int fragment; /* in the audition's store */
    int original; /* for a shape, the CF that it was taken from, in `originals`; or NO_FRAGMENT */
    int source;   /* the task itself, for what it has built */
    int until;    /* the trial of the task at which it is offered no more */
    Reason reason;
} Winner;

typedef struct {
    FragmentStore store, originals;
    Literal draft; /* may be a constant */
    Winner winners[MAX_WINNERS];
    int winner_count;

    int last_at, gap; /* in the task's own trials */
    int batches;      /* of examples, that the next search looks at */
    uint64_t heard;   /* a hash of what others offered the last one */
    bool built;       /* the last one could build arithmetic */
    bool ripe;        /* at the last one, the task was ready to give an answer */
    bool proven;      /* at the last epoch's end, it did well enough for others to try its CFs */

    float evidence[SOURCES];                  /* the greatest share that each source has saved */
    uint64_t tested[SOURCES / WORD_BITS + 1]; /* a bit for each that has had a candidate */
} Audition;

/* It is to be freed even after a failure. */
bool audition_init(Audition *audition, int attributes);
void audition_free(Audition *audition);

/* Withdraws the winners whose time is up after so many trials. */
void audition_expire(Audition *audition, int trials);

/* After a change of its problem, it looks again soon, and at few examples. */
void audition_start_afresh(Audition *audition, int trials);

/* Whether a search is due. `news` cuts the wait short. */
bool audition_due(const Audition *audition, int trials, bool news);

/* The wait and the examples both grow while nothing is `gained`, so that strangers cost little and
 * faint signs add up. */
void audition_reschedule(Audition *audition, int trials, bool gained, bool news);

/* Takes a formula of another store as the draft. False when memory runs out. */
bool audition_keep(Audition *audition, const FragmentStore *from, Literal draft);

/* Reading needs one that is fresh from audition_init. */
void audition_archive(Audition *audition, Archive *archive);

#endif
