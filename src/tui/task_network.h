/* A snapshot's tasks, linked by RelSS. */
#ifndef MXOF_TUI_TASK_NETWORK_H
#define MXOF_TUI_TASK_NETWORK_H

#include "draw/network.h"
#include "live/snapshot.h"

typedef struct {
    Network network; /* points into the rest */
    const char *names[MAX_TASKS];
    float weights[MAX_TASKS * MAX_TASKS];
} TaskNetwork;

/* Links too weak ever to pass Algorithm 1 are left out. */
static inline void task_network_init(TaskNetwork *tasks, const Snapshot *snapshot)
{
    const int count = snapshot->task_count;
    tasks->network = (Network){count, tasks->names, tasks->weights,
                               scenario_parameters(snapshot->scenario, NO_TASK).min_relatedness};
    for (int source = 0; source < count; source++) {
        tasks->names[source] = task_name(snapshot, source);
        for (int target = 0; target < count; target++)
            tasks->weights[source * count + target] = pool_relss(&snapshot->pool, source, target);
    }
}

#endif
