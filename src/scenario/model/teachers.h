/* Bringing in saved models as teachers. */
#ifndef MXOF_SCENARIO_MODEL_TEACHERS_H
#define MXOF_SCENARIO_MODEL_TEACHERS_H

#include "scenario/scenario.h"

/* Loads the scenario's `teachers` into its TeacherSet, in place of any before. It must own its
 * data.
 */
bool teachers_load(Scenario *scenario, MxofError *error);

#endif
