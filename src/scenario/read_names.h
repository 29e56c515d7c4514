/* Formulas in a scenario, and the names of its inputs and parts. */
#ifndef MXOF_SCENARIO_READ_NAMES_H
#define MXOF_SCENARIO_READ_NAMES_H

#include "scenario/record.h"
#include "scenario/scenario.h"

/* Reads `inputs`, and the names of `parts`. */
bool read_names(Reader reader, Scenario *scenario);

/* Builds the parts, once the tasks that they may name are defined. */
bool read_part_formulas(Reader reader, Scenario *scenario);

/* Checks a formula of at most `bits` bits. Returns how many it needs, or 0. */
int read_formula(Reader reader, const Scenario *scenario, const Node *node, int bits);

/* The same for one whose value may be a number of `width` bits. */
int read_number(Reader reader, const Scenario *scenario, const Node *node, int bits, int *width);

#endif
