/*
 * The shared CF population, and every task's OL in terms of it. It is rebuilt in task order at
 * each epoch's end, which reclaims what no OL holds, and is frozen during the epoch.
 */
#ifndef MXOF_LEARNER_MULTITASK_POOL_H
#define MXOF_LEARNER_MULTITASK_POOL_H

#include "base/task_set.h"
#include "learner/xof/observed.h"

/* What two OLs have in common, seen from the first. */
typedef struct {
    int count;
    float source_fitness, target_fitness; /* of the common CFs, in each task */
} Overlap;

typedef struct {
    int fragment;
    float fitness;
} SharedCf;

typedef struct {
    SharedCf *entries; /* best first */
    float *totals;     /* running sums of fitness */
    int count, capacity;
    SharedCf *nominees; /* if there are any, they stand for the entries in Eq. 4 */
    int nominee_count, nominee_capacity;
    float total;   /* of whichever do */
    int concept;   /* the task's own, or NO_FRAGMENT */
    int draft;     /* its best formula until then, or NO_FRAGMENT */
    int first_at;  /* the trial of its first concept, or 0 */
    bool proven;   /* the task does well enough for its list to be worth an audition */
    uint32_t leaf; /* its concept_leaf, if it has ever had one */
} SharedList;

typedef struct {
    FragmentStore store;
    int tasks;
    SharedList *lists;
    float *fitness; /* by fragment, then task; 0 where the CF is not in that task's OL */
    int fitness_capacity;
    TaskSet *builds_on; /* by fragment: the tasks whose concepts are in it, however deep */
    int builds_on_capacity;
    Overlap *overlaps; /* by source, then target */
    bool apart;        /* each task has attributes of its own, so no two lists overlap */
    bool failed;
} Pool;

bool pool_init(Pool *pool, int tasks, int attributes);
void pool_free(Pool *pool);

/* To rebuild the pool: clear it, publish each OL, and link them. */
void pool_clear(Pool *pool);
void pool_publish(Pool *pool, int task, const FragmentStore *store, const ObservedList *list);
bool pool_link(Pool *pool);

/* cf.f(task) of the paper. */
static inline float pool_fitness(const Pool *pool, int fragment, int task)
{
    return pool->fitness[fragment * pool->tasks + task];
}

static inline Overlap pool_overlap(const Pool *pool, int source, int target)
{
    return pool->overlaps[source * pool->tasks + target];
}

/* The CFs of a task that Eq. 4 counts, the fittest first. Returns how many there are. */
static inline int pool_counted(const Pool *pool, int task, const SharedCf **cfs)
{
    const SharedList *list = &pool->lists[task];
    *cfs = list->nominee_count ? list->nominees : list->entries;
    return list->nominee_count ? list->nominee_count : list->count;
}

static inline float pool_total_fitness(const Pool *pool, int task)
{
    return pool->lists[task].total;
}

/* Eq. 4. */
float pool_relss(const Pool *pool, int source, int target);

#endif
