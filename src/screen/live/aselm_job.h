/*
 * MTL-ASELM for the screen, on a thread of its own. It works through its parts in order. A part
 * that is done never changes again, so the screen reads it without a lock.
 */
#ifndef MXOF_SCREEN_LIVE_ASELM_JOB_H
#define MXOF_SCREEN_LIVE_ASELM_JOB_H

#include "screen/live/background.h"
#include "tables/aselm/network_fold.h"

typedef enum { ASELM_DESIGN, ASELM_TRAINING, ASELM_CHOICES, ASELM_PARTS } AselmPart;

enum { ASELM_POINTS = 60, ASELM_STARTS = 5, ASELM_FOLDS = 5 };

typedef struct {
    Scenario *scenario;
    int main;
    NeuronKind kind;
    Background background; /* if it has failed, the next part did */
    atomic_int done;       /* the number of parts */

    /* ASELM_DESIGN, from all rows. */
    NumericRows numeric;
    DesignRules rules;
    Design *design;

    /* ASELM_TRAINING, with one fold held out. The curves are means over ASELM_STARTS. */
    int hidden[NETWORK_KINDS], weights[NETWORK_KINDS];
    float accuracy[NETWORK_KINDS][ASELM_POINTS + 1];

    /* ASELM_CHOICES: a bit for each task that has a design, and for each of its secondary tasks. */
    TaskSet designed, choices[MAX_TASKS];
} AselmJob;

/* The scenario's text and data must outlive it. It writes a byte to `wake_fd` after each part. */
AselmJob *aselm_job_start(const Scenario *scenario, int main, NeuronKind kind, int wake_fd);

/* Accepts NULL. */
void aselm_job_free(AselmJob *job);

static inline bool aselm_job_has(const AselmJob *job, AselmPart part)
{
    return job->done > (int)part;
}

/* Whether it is of these tasks, these neurons and this seed. */
bool aselm_job_fits(const AselmJob *job, const Scenario *scenario, int main, NeuronKind kind);

#endif
