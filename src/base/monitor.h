/* How long work reports its progress, and learns that it should stop. */
#ifndef MXOF_BASE_MONITOR_H
#define MXOF_BASE_MONITOR_H

#include <stdatomic.h>

#include "base/base.h"

typedef struct Monitor {
    int64_t total;
    _Atomic int64_t done;
    const atomic_bool *stop;                  /* may be NULL */
    void (*changed)(struct Monitor *monitor); /* may be NULL; called from any thread */
} Monitor;

/* Each of these accepts NULL. */

static inline void monitor_expect(Monitor *monitor, int64_t units)
{
    if (monitor)
        monitor->total += units;
}

static inline void monitor_advance(Monitor *monitor, int64_t units)
{
    if (!monitor)
        return;
    monitor->done += units;
    if (monitor->changed)
        monitor->changed(monitor);
}

static inline bool monitor_stopped(const Monitor *monitor)
{
    return monitor && monitor->stop && *monitor->stop;
}

#endif
