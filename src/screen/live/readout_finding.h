/* How the shared read-out does, when it is fitted at some trial. */
#ifndef MXOF_SCREEN_LIVE_READOUT_FINDING_H
#define MXOF_SCREEN_LIVE_READOUT_FINDING_H

#include "report/predict/assessment.h"
#include "screen/live/findings.h"
#include "tables/readout/kinship.h"

enum { MOST_FITS = 64 };

typedef struct {
    int trial;
    float accuracies[2][MAX_TASKS]; /* on held-out rows, of the tasks and of their twins */
} PastFit;

typedef struct {
    int trial;
    Assessment training, held_out;
    Assessment twin; /* of held-out rows, of which it has none without a twin */
    float draws[MAX_TASKS][MAX_TASKS], agreement[MAX_TASKS][MAX_TASKS];
    Kinship kinship;
    Mistakes mistakes;       /* among held-out rows */
    PastFit fits[MOST_FITS]; /* in order of trial, with this one */
    int fit_count;
} ReadoutFinding;

#endif
