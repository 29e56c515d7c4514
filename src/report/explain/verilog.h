/* The tasks' answers as one combinational Verilog module. */
#ifndef MXOF_REPORT_EXPLAIN_VERILOG_H
#define MXOF_REPORT_EXPLAIN_VERILOG_H

#include "learner/multitask/system.h"

/* For Boolean problems. `warnings` gets a line for each output that is not known to be exact. */
void verilog_print(Text *out, Text *warnings, const System *system, const char *title);

#endif
