/*
 * A file that keeps each run as it finishes, so that an experiment can go on after an interruption.
 * Each line is a whole results document of one run.
 */
#ifndef MXOF_REPORT_EXPERIMENT_RUN_LOG_H
#define MXOF_REPORT_EXPERIMENT_RUN_LOG_H

#include "report/experiment/results.h"

typedef struct RunLog RunLog;

/* Creates the file if need be, and drops a last line that a crash has torn. NULL on failure. */
RunLog *run_log_open(const char *path, MxofError *error);

/* Accepts NULL. */
void run_log_close(RunLog *run_log);

/* A copy of the run that has the seed and the settings of `document`, or NULL. */
json_t *run_log_find(RunLog *run_log, const json_t *document, int64_t seed);

/* Appends a run that was made with the settings of `document`. Any thread may call these two. */
bool run_log_add(RunLog *run_log, const json_t *document, const json_t *run, MxofError *error);

/* How many runs the file held when it was opened, and how many of them have been found. */
int run_log_held(const RunLog *run_log);
int run_log_found(const RunLog *run_log);

#endif
