/* The paper's Table 2: the designed network against its baselines, by cross-validation. */
#ifndef MXOF_REPORT_EXPERIMENT_NETWORK_COMPARISON_H
#define MXOF_REPORT_EXPERIMENT_NETWORK_COMPARISON_H

#include <jansson.h>

#include "tables/aselm/network_fold.h"

typedef struct {
    const NumericRows *numeric;
    DesignRules rules;
    int folds, starts; /* each network is trained from so many initialisations */
    int64_t seed;
    int jobs;
    Monitor *monitor;
} NetworkComparison;

/* An array with each network's accuracy, and then ELM's and OP-ELM's. NULL on failure. */
json_t *network_comparison_run(const NetworkComparison *trial, MxofError *error);

#endif
