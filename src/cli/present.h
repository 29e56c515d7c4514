/* What run, compare and report share: the file of --keep, and every output of their results. */
#ifndef MXOF_CLI_PRESENT_H
#define MXOF_CLI_PRESENT_H

#include "cli/options.h"
#include "report/experiment/run_log.h"

/* The flags that present_results obeys. */
#define PRESENT_FLAGS "format svg curves force"

/* Opens --keep if it was given. */
bool present_prepare(const Options *options, RunLog **run_log, MxofError *error);

/* Says what --keep has saved, and closes it. Accepts NULL. */
void present_close_run_log(const Options *options, RunLog *run_log);

/* Prints and exports a document of `run` or `compare` that has at least one run. */
bool present_results(const Options *options, json_t *document, MxofError *error);

#endif
