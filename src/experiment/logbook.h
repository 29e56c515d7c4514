/*
 * A file that keeps each run as it finishes, so that an experiment can go on after an interruption.
 * Each line is a whole results document of one run.
 */
#ifndef MXOF_EXPERIMENT_LOGBOOK_H
#define MXOF_EXPERIMENT_LOGBOOK_H

#include "experiment/results.h"

typedef struct Logbook Logbook;

/* Creates the file if need be, and drops a last line that a crash has torn. NULL on failure. */
Logbook *logbook_open(const char *path, MxofError *error);

/* Accepts NULL. */
void logbook_close(Logbook *logbook);

/* A copy of the run that has the seed and the settings of `document`, or NULL. */
json_t *logbook_find(Logbook *logbook, const json_t *document, int64_t seed);

/* Appends a run that was made with the settings of `document`. Any thread may call these two. */
bool logbook_add(Logbook *logbook, const json_t *document, const json_t *run, MxofError *error);

/* How many runs the file held when it was opened, and how many of them have been found. */
int logbook_held(const Logbook *logbook);
int logbook_found(const Logbook *logbook);

#endif
