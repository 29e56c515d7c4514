/* The shipped scenarios, parsed, with the lessons first and the rest by topic. */
#ifndef MXOF_SCENARIO_CATALOGUE_H
#define MXOF_SCENARIO_CATALOGUE_H

#include "scenario/scenario.h"

typedef struct {
    Scenario **scenarios;
    int count, capacity;
} Catalogue;

/* The catalogue is to be freed even after a failure. */
bool catalogue_load(Catalogue *catalogue, MxofError *error);
void catalogue_free(Catalogue *catalogue);

const char *catalogue_topic(const Scenario *scenario);

#endif
