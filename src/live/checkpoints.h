/*
 * Saved states from which any past moment can be replayed. When they pass their limits, every
 * other one is dropped and the interval doubles.
 */
#ifndef MXOF_LIVE_CHECKPOINTS_H
#define MXOF_LIVE_CHECKPOINTS_H

#include "live/journal.h"

enum { MAX_CHECKPOINTS = 32, CHECKPOINT_BUDGET_MB = 24 };

typedef struct {
    int trial;
    Text system, twin;
    Journal journal;
} Checkpoint;

typedef struct {
    Checkpoint items[MAX_CHECKPOINTS + 1];
    int count;
    int64_t interval;
} Checkpoints;

void checkpoints_init(Checkpoints *checkpoints, int epoch);

/* Takes one if it is due. `twin` may be NULL. */
void checkpoints_record(Checkpoints *checkpoints, System *system, System *twin,
                        const Journal *journal);

/* Frees those after a trial; all of them for -1. */
void checkpoints_truncate(Checkpoints *checkpoints, int trial);

/* The last one up to a trial, or NULL. */
const Checkpoint *checkpoints_before(const Checkpoints *checkpoints, int trial);

size_t checkpoints_bytes(const Checkpoints *checkpoints);

#endif
