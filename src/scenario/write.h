/* A scenario back to YAML that reads as the same scenario. */
#ifndef MXOF_SCENARIO_WRITE_H
#define MXOF_SCENARIO_WRITE_H

#include "scenario/scenario.h"

void scenario_write(Text *out, const Scenario *scenario);

#endif
