/*
 * What the names of tasks mean in formulas. A name follows its task's changes, so each event that
 * changes a problem gets names of its own, which hold from then on.
 */
#ifndef MXOF_SCENARIO_DEFINITIONS_H
#define MXOF_SCENARIO_DEFINITIONS_H

#include "scenario/scenario.h"

/* Lets formulas name the tasks, as they are at the start. False when memory runs out. */
bool scenario_define_tasks(Scenario *scenario, MxofError *error);

/*
 * The same for the whole run, to be called once tasks or events have been added. It refuses a
 * change that makes a cycle, and gives its place among the events. `faulty` may be NULL.
 */
bool scenario_link(Scenario *scenario, int *faulty, MxofError *error);

#endif
