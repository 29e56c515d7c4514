/* A scenario's guided tour: which captions have been shown, when, and in what words. */
#ifndef MXOF_SCREEN_LIVE_TOUR_H
#define MXOF_SCREEN_LIVE_TOUR_H

#include "scenario/scenario.h"

typedef struct {
    int shown;
    int reached; /* 1 + the step that is showing, which is an earlier one in a replay */
    int trials[MAX_TOUR_STEPS];
    Text captions[MAX_TOUR_STEPS];
} Tour;

/* Shows the next step if its cue has come, and returns it; else NULL. `twin` may be NULL. */
const TourStep *tour_advance(Tour *tour, const Scenario *scenario, const System *system,
                             const System *twin);

/* The id in a store of the CF that a step names, or NO_FRAGMENT. */
int tour_step_cf(const TourStep *step, const Scenario *scenario, const FragmentStore *in);

/* The step that was showing at a trial, or -1. */
int tour_step_at(const Tour *tour, int trial);

/* Forgets the steps after a trial; all of them for -1. */
void tour_truncate(Tour *tour, int trial);

/* The step before or after the one that is showing, among those that have been shown; or -1. */
int tour_neighbour(const Tour *tour, int direction);

#endif
