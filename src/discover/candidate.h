/* What others know, as it is put before a task. */
#ifndef MXOF_DISCOVER_CANDIDATE_H
#define MXOF_DISCOVER_CANDIDATE_H

#include "learner/fragment/store.h"

/* The order is saved in models. */
typedef enum {
    CANDIDATE_HINT,
    CANDIDATE_ANSWER,
    CANDIDATE_PART,   /* of an answer */
    CANDIDATE_LISTED, /* in an OL */
    CANDIDATE_SHAPE,  /* an answer or a part of one, to be put on other inputs */
    CANDIDATE_TERM,   /* a new test on a number that is known */
    CANDIDATE_BUILT,  /* a test that the task has built by itself */
    CANDIDATE_KINDS
} CandidateKind;

typedef struct {
    const FragmentStore *store;
    int fragment;
    int source;
    CandidateKind kind;
} Candidate;

#endif
