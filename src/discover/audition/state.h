/* What a task keeps from one audition to the next, and what each is given. */
#ifndef MXOF_DISCOVER_AUDITION_STATE_H
#define MXOF_DISCOVER_AUDITION_STATE_H

#include "base/task_set.h"
#include "discover/audition/candidate.h"
#include "discover/audition/recall.h"

enum { MAX_WINNERS = 48 };

/* Why a CF was taken. */
typedef struct {
    CandidateKind kind;
    bool paired;       /* it was tested together with a partner */
    float share;       /* of the mistakes that it explained */
    float plain_share; /* the same for the best plain input */
} Reason;

typedef struct {
    int fragment; /* in the audition's store */
    int original; /* for a shape, the CF that it was taken from, in `originals`; or NO_FRAGMENT */
    int source;
    int until; /* the trial of the task at which it is offered no more */
    Reason reason;

} Winner;

typedef struct {
    bool asking; /* in this epoch, so its trials are noted */
    bool proven; /* at the last epoch's end, it did well enough for others to try its OL */
    Recall recall;

    int last_at, gap; /* in the task's own trials */
    int window;       /* how many examples the next one looks at */
    uint64_t heard;   /* a hash of the answers and hints that the last one had */
    FragmentStore store, originals;
    Winner winners[MAX_WINNERS];
    int winner_count;
    float evidence[SOURCES]; /* the share of its mistakes that each source has explained */
} Audition;

/* What one audition is given. */
typedef struct {
    const Learner *learner;
    Feed feed;
    Random random;
    const Candidate *candidates; /* listed CFs after the rest; all but shapes must be readable */
    int candidate_count;
    uint64_t refused; /* the hash of a CF that may not win, or 0 */
} Hearing;

#endif
