/* A progress bar on standard error, and Ctrl-C as a request to stop. */
#ifndef MXOF_CLI_PROGRESS_H
#define MXOF_CLI_PROGRESS_H

#include <pthread.h>

#include "base/monitor.h"
#include "cli/options.h"

typedef struct {
    Monitor monitor; /* first, so that its callback can find the rest */
    pthread_mutex_t lock;
    bool quiet, drawn;
    double started, started_cpu, next_draw;
} Progress;

void progress_begin(Progress *progress, const Options *options);

/* Erases the bar and reports the time taken. False, with an error, if the user interrupted. */
bool progress_end(Progress *progress, MxofError *error);

#endif
