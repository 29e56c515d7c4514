/* The tasks' answers as one combinational Verilog module. */
#ifndef MXOF_EXPLAIN_VERILOG_H
#define MXOF_EXPLAIN_VERILOG_H

#include "multitask/system.h"

/* For Boolean problems. `warnings` gets a line for each output that is not known to be exact. */
void verilog_print(Text *out, Text *warnings, const System *system, const char *title);

#endif
