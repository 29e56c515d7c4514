/* When a flag would do nothing. Every flag acts, or is refused with the reason. */
#ifndef MXOF_CLI_FLAG_RULES_H
#define MXOF_CLI_FLAG_RULES_H

#include "cli/options.h"
#include "scenario/scenario.h"

/* Without a scenario, it checks only the flags against each other. */
bool flags_check(const Options *options, const Scenario *scenario, MxofError *error);

#endif
