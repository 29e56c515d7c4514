/* YAML in, a validated scenario out. */
#ifndef MXOF_SCENARIO_READ_H
#define MXOF_SCENARIO_READ_H

#include "scenario/scenario.h"

/* Reads a scenario's data, and may add tasks. Events and tours are read after it, and may name
 * them. */
typedef struct {
    bool (*load)(Scenario *scenario, const void *context, MxofError *error); /* may be NULL */
    const void *context;
    bool old_names; /* as in a Scenario */
} DataLoader;

/* `source` is UTF-8. Data files are found relative to `path`. NULL on failure. */
Scenario *scenario_parse(const char *path, const char *source, DataLoader loader, MxofError *error);

#endif
