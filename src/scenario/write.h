/* A scenario back to YAML that reads as the same scenario. */
#ifndef MXOF_SCENARIO_WRITE_H
#define MXOF_SCENARIO_WRITE_H

#include "scenario/scenario.h"

/* Makes the paths of data files absolute, so that the YAML may be saved in any folder. Returns one
 * that leads nowhere, or NULL. */
const char *scenario_anchor_paths(Scenario *scenario);

/* With every setting, so that it means the same under other defaults. */
void scenario_write(Text *out, const Scenario *scenario);

/* As a person would write it. */
void scenario_write_tidy(Text *out, const Scenario *scenario);

/* A scenario with a task for each output of a table. */
void scenario_write_table(Text *out, const TruthTable *table, const char *const *inputs,
                          const char *const *outputs);

#endif
