/* Files that hold truth tables, turned into the YAML of a scenario. */
#ifndef MXOF_SCENARIO_TABLES_H
#define MXOF_SCENARIO_TABLES_H

#include "scenario/scenario.h"

/* From the text of a Berkeley PLA file, as espresso(5) defines it, which is cut up in the reading.
 */
bool pla_to_scenario(Text *yaml, const char *path, Text *source, Text *notices, MxofError *error);

/*
 * Adds nothing unless the data set is all 0s and 1s with no contradiction, and either has every
 * possible row or is `whole` all the same. False when memory runs out.
 */
bool dataset_to_scenario(Text *yaml, const Dataset *dataset, bool whole);

#endif
