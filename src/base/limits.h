/* Limits that several layers share. */
#ifndef MXOF_BASE_LIMITS_H
#define MXOF_BASE_LIMITS_H

enum { MAX_TASKS = 256, MAX_NAME = 64, MAX_TRIALS = 1000000000, NO_TASK = -1 };

#endif
