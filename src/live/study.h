/*
 * MTL-ASELM for the screen, on a thread of its own. It works through its parts in order. A part
 * that is done never changes again, so the screen reads it without a lock.
 */
#ifndef MXOF_LIVE_STUDY_H
#define MXOF_LIVE_STUDY_H

#include <pthread.h>

#include "aselm/contest.h"

typedef enum { STUDY_DESIGN, STUDY_TRAINING, STUDY_CHOICES, STUDY_PARTS } StudyPart;

enum { STUDY_POINTS = 60, STUDY_STARTS = 5, STUDY_FOLDS = 5 };

typedef struct {
    Scenario *scenario;
    int main;
    int wake_fd;
    pthread_t thread;
    bool started;
    atomic_bool stopping;
    atomic_int done;    /* the number of parts */
    atomic_bool failed; /* the next part did, with `error` */
    MxofError error;

    /* STUDY_DESIGN, from all rows. */
    Samples samples;
    DesignRules rules;
    Design *design;

    /* STUDY_TRAINING, with one fold held out. The curves are means over STUDY_STARTS. */
    int hidden[NETWORK_KINDS], weights[NETWORK_KINDS];
    float accuracy[NETWORK_KINDS][STUDY_POINTS + 1];

    /* STUDY_CHOICES: a bit for each task that has a design, and for each of its secondary tasks. */
    uint64_t designed, choices[MAX_TASKS];
} Study;

/* The scenario's text and data must outlive it. It writes a byte to `wake_fd` after each part. */
Study *study_start(const Scenario *scenario, int main, int wake_fd);

/* Accepts NULL. */
void study_free(Study *study);

static inline bool study_has(const Study *study, StudyPart part)
{
    return study->done > (int)part;
}

/* Whether it is of these tasks and this seed. */
bool study_fits(const Study *study, const Scenario *scenario, int main);

#endif
