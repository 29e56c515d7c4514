/* Time, for pacing and progress. No result ever depends on it. */
#ifndef MXOF_BASE_CLOCK_H
#define MXOF_BASE_CLOCK_H

#include <time.h>

static inline double clock_seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double clock_now(void)
{
    return clock_seconds(CLOCK_MONOTONIC);
}

static inline double clock_cpu(void)
{
    return clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
}

#endif
