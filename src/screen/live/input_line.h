/* A scenario's inputs on one line: `rain, die 1..6, colour red/green, cell 3x3, a 4 bits`. */
#ifndef MXOF_SCREEN_LIVE_INPUT_LINE_H
#define MXOF_SCREEN_LIVE_INPUT_LINE_H

#include "base/memory.h"
#include "learner/fragment/names.h"
#include "learner/problem/kind.h"

/* Lists the inputs as they were declared, with one name for a group. Here and below, `names` may be
 * NULL. */
int input_line_names(const char *list[MAX_BITS], const FormulaNames *names);

void input_line_print(Text *out, const FormulaNames *names);

/* Inputs that are fit only to be written as YAML, or NULL with the byte of the fault. */
FormulaNames *input_line_parse(Arena *arena, const char *line, int *stopped_at, MxofError *error);

#endif
