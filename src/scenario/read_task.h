/* Reading one entry of a scenario's tasks, and the keys that a scenario has in common with it. */
#ifndef MXOF_SCENARIO_READ_TASK_H
#define MXOF_SCENARIO_READ_TASK_H

#include "scenario/record.h"
#include "scenario/scenario.h"

/* Adds the task, or all those of a ladder or of a number's bits. */
bool read_task(Reader reader, const Node *node, Scenario *scenario);

bool is_data_task(const Node *node);

bool read_parameters(Reader reader, const Node *owner, Overrides *overrides);

/* A relative path starts from the folder of the scenario's file. */
void locate_file(Reader reader, const char **file);

#endif
