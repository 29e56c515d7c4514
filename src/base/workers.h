/* A pool of threads that share out numbered jobs. */
#ifndef MXOF_BASE_WORKERS_H
#define MXOF_BASE_WORKERS_H

#include <pthread.h>

#include "base/error.h"

enum { MAX_WORKERS = 256 };

typedef struct Workers Workers;
typedef void Job(void *context, int index);

/* The number of processors that this process may use. */
int workers_available(void);

/*
 * A pool of `threads`, counting the caller's. NULL is a valid pool that does all the work on the
 * caller's thread; it is what one thread, or a failure to start more, gives.
 */
Workers *workers_new(int threads);
void workers_free(Workers *workers);

/* Runs jobs 0 to count - 1, and returns when all are done. */
void workers_run(Workers *workers, int count, Job *job, void *context);

/* pthread_create, with asynchronous signals left to the calling thread. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument, MxofError *error);

#endif
