/* YAML in, a validated scenario out. */
#ifndef MXOF_SCENARIO_READ_H
#define MXOF_SCENARIO_READ_H

#include "scenario/scenario.h"

/* `source` is UTF-8, and `path` is for messages. NULL on failure. */
Scenario *scenario_parse(const char *path, const char *source, MxofError *error);

#endif
