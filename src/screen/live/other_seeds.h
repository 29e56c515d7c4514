/*
 * The run again on the next few seeds, one after another in the background, so that the screen can
 * tell what is luck. Only their curves and their help are kept.
 */
#ifndef MXOF_SCREEN_LIVE_OTHER_SEEDS_H
#define MXOF_SCREEN_LIVE_OTHER_SEEDS_H

#include "screen/live/background.h"
#include "screen/live/snapshot.h"

enum { MOST_OTHER_SEEDS = 7 };

/* Below this share, another seed agrees if it too saved next to nothing. Above it, another must
 * save at least a quarter as much. */
#define NEXT_TO_NOTHING 0.025

typedef struct {
    Course (*courses)[2]; /* of each task and its twin */
    Arrows arrows;        /* of each point in turn, as shares of the twins' mistakes */
    int ends[SERIES_POINTS];
} SeedRecord;

/* All zeros to begin with. */
typedef struct {
    struct SeedJob *job;
    const SeedRecord *records;
    int count; /* that are done, of the run as it now is */
    int stride;
} OtherSeeds;

/* Takes in what is done, and starts afresh if the run has changed. Returns whether more is to come.
 * The snapshot's text must outlive the work. */
bool other_seeds_follow(OtherSeeds *seeds, const Snapshot *snapshot, int wake_fd);
void other_seeds_free(OtherSeeds *seeds);

/* How many of the other seeds bear out, at a trial, that a source saved about that share of a
 * target's mistakes. */
int other_seeds_agreeing(const OtherSeeds *seeds, int trial, int source, int target, double share);

#endif
