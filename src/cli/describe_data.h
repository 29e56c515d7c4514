/* What was understood of a data set, for mxof check. */
#ifndef MXOF_CLI_DESCRIBE_DATA_H
#define MXOF_CLI_DESCRIBE_DATA_H

#include "scenario/scenario.h"

void describe_data(Text *out, const Scenario *scenario);

#endif
