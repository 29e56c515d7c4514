/* A task typed on one line: "even-parity 8", "hmux18", or a formula, each after an optional "name
 * =". */
#ifndef MXOF_SCENARIO_TASK_LINE_H
#define MXOF_SCENARIO_TASK_LINE_H

#include "scenario/scenario.h"

typedef struct {
    TaskSpec task; /* points into `name` and into the line */
    char name[MAX_NAME + 1];
    int stopped_at; /* the byte where a failure was found */
} TaskLine;

bool task_line_parse(TaskLine *parsed, const FormulaNames *names, const char *line,
                     MxofError *error);

#endif
