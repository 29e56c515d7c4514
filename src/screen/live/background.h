/* A piece of work on a thread of its own, which wakes the screen when it is over. */
#ifndef MXOF_SCREEN_LIVE_BACKGROUND_H
#define MXOF_SCREEN_LIVE_BACKGROUND_H

#include <stdatomic.h>

#include "base/workers.h"

typedef struct {
    pthread_t thread;
    bool started;
    int wake_fd;
    void (*work)(void *context); /* it sets `failed` and `error` if need be */
    void *context;
    atomic_bool stopping, over, failed;
    MxofError error;
} Background;

void background_start(Background *background, int wake_fd, void (*work)(void *context),
                      void *context);

/* Waits for the work to end by itself, or asks it to stop first. Both accept all zeros. */
void background_wait(Background *background);
void background_stop(Background *background);

void wake_screen(int wake_fd);

#endif
