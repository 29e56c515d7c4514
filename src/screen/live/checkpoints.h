/*
 * Saved states from which any past moment can be replayed. When they pass their limits, every
 * other one is dropped and the interval doubles. A few are kept however large they are.
 */
#ifndef MXOF_SCREEN_LIVE_CHECKPOINTS_H
#define MXOF_SCREEN_LIVE_CHECKPOINTS_H

#include "screen/live/journal.h"

enum { MAX_CHECKPOINTS = 32, FEW_CHECKPOINTS = 8, CHECKPOINT_BUDGET_MB = 24 };

typedef struct {
    int trial;
    Text system, twin;
    Journal journal;
} Checkpoint;

typedef struct {
    Checkpoint items[MAX_CHECKPOINTS + 1];
    int count;
    int64_t interval;
    Checkpoint
        present; /* taken on leaving it, so that coming back needs no replay; trial 0 for none */
} Checkpoints;

/* Drops them all. Start from all zeros. */
void checkpoints_restart(Checkpoints *checkpoints, int epoch);

/* Takes one if it is due. `twin` may be NULL. */
void checkpoints_record(Checkpoints *checkpoints, System *system, System *twin,
                        const Journal *journal);

void checkpoints_keep_present(Checkpoints *checkpoints, System *system, System *twin,
                              const Journal *journal);

/* Frees those after a trial; all of them for -1. */
void checkpoints_truncate(Checkpoints *checkpoints, int trial);

/* The last one up to a trial, or the first one after it; or NULL. */
const Checkpoint *checkpoints_before(const Checkpoints *checkpoints, int trial);
const Checkpoint *checkpoints_after(const Checkpoints *checkpoints, int trial);

#endif
