/* The paper's Table 2: the designed network against its baselines, by cross-validation. */
#ifndef MXOF_EXPERIMENT_NETWORK_TRIAL_H
#define MXOF_EXPERIMENT_NETWORK_TRIAL_H

#include <jansson.h>

#include "aselm/contest.h"

typedef struct {
    const Samples *samples;
    DesignRules rules;
    int folds, starts; /* each network is trained from so many initialisations */
    int64_t seed;
    int jobs;
    Monitor *monitor;
} NetworkTrial;

/* An array with each network's accuracy, and then ELM's and OP-ELM's. NULL on failure. */
json_t *network_trial_run(const NetworkTrial *trial, MxofError *error);

#endif
