/* How the shared read-out does, when it is fitted at some trial. */
#ifndef MXOF_SCREEN_LIVE_READOUT_FINDING_H
#define MXOF_SCREEN_LIVE_READOUT_FINDING_H

#include "report/output/json.h"
#include "report/predict/assessment.h"
#include "screen/live/findings.h"
#include "tables/readout/kinship.h"

typedef struct {
    int trial;
    Assessment training, held_out;
    Assessment twin; /* of held-out rows, of which it has none without a twin */
    float (*draws)[MAX_TASKS], (*agreement)[MAX_TASKS]; /* a row for each source */
    Kinship kinship;
    Mistakes mistakes; /* among held-out rows */

    /* The share right, on the held-out rows that the rules are watched on; NaN without any. */
    double with_everything, without_rules;

    /* Only where sites answer without rules: as in `mxof rules`, and as in the read-out. */
    json_t *effects;
    float *pulls;
} ReadoutFinding;

#endif
