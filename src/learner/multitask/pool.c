#include "learner/multitask/pool.h"

#include <stdlib.h>
#include <string.h>

bool pool_init(Pool *pool, int tasks, int attributes)
{
    *pool = (Pool){.tasks = tasks};
    return store_init(&pool->store, attributes) && RESIZE(pool->lists, 0, tasks) &&
           RESIZE(pool->overlaps, 0, tasks * tasks);
}

void pool_free(Pool *pool)
{
    for (int task = 0; pool->lists && task < pool->tasks; task++) {
        free(pool->lists[task].entries);
        free(pool->lists[task].totals);
        free(pool->lists[task].nominees);
    }
    store_free(&pool->store);
    free(pool->lists);
    free(pool->fitness);
    free(pool->overlaps);
    free(pool->builds_on);
    *pool = (Pool){0};
}

void pool_clear(Pool *pool)
{
    store_clear(&pool->store);
    for (int task = 0; task < pool->tasks; task++) {
        pool->lists[task].count = pool->lists[task].nominee_count = 0;
        pool->lists[task].concept = pool->lists[task].draft = NO_FRAGMENT;
        pool->lists[task].leaf = 0;
    }
}

void pool_publish(Pool *pool, int task, const FragmentStore *store, const ObservedList *list)
{
    SharedList *shared = &pool->lists[task];
    if (list->count > shared->capacity) {
        pool->failed |= !RESIZE(shared->entries, shared->capacity, list->count) ||
                        !RESIZE(shared->totals, shared->capacity, list->count);
        shared->capacity = list->count;
    }
    for (int i = 0; i < list->count && !pool->failed; i++) {
        shared->entries[i] = (SharedCf){
            store_import(&pool->store, store, list->entries[i].fragment), list->entries[i].fitness};
        shared->totals[i] = list->totals[i];
        pool->failed = pool->store.failed;
    }
    shared->count = pool->failed ? 0 : list->count;
}

static void measure_overlaps(Pool *pool, int source)
{
    Overlap *overlaps = &pool->overlaps[(size_t)source * (size_t)pool->tasks];
    memset(overlaps, 0, (size_t)pool->tasks * sizeof *overlaps);
    const SharedCf *cfs;
    for (int i = 0, count = pool_counted(pool, source, &cfs); !pool->apart && i < count; i++) {
        const SharedCf cf = cfs[i];
        for (int target = 0; target < pool->tasks; target++) {
            const float fitness = pool_fitness(pool, cf.fragment, target);
            overlaps[target].count += fitness > 0;
            overlaps[target].source_fitness += fitness > 0 ? cf.fitness : 0;
            overlaps[target].target_fitness += fitness;
        }
    }
}

static void trace_concepts(Pool *pool)
{
    const FragmentStore *store = &pool->store;
    for (int id = 0; id < store->count; id++) {
        pool->builds_on[id] = (TaskSet){{0}};
        for (int i = 0; store->has_concepts && i < store->fragments[id].arity; i++)
            pool->builds_on[id] =
                task_set_union(pool->builds_on[id],
                               pool->builds_on[literal_fragment(store_operands(store, id)[i])]);
        for (int task = 0; store->fragments[id].op == OP_CONCEPT && task < pool->tasks; task++)
            if (pool->lists[task].leaf == *store_leaves(store, id))
                task_set_add(&pool->builds_on[id], task);
    }
}

bool pool_link(Pool *pool)
{
    const int cells = pool->store.count * pool->tasks;
    if (pool->failed || pool->store.failed ||
        !RESERVE(pool->fitness, pool->fitness_capacity, cells) ||
        !RESERVE(pool->builds_on, pool->builds_on_capacity, pool->store.count))
        return false;
    trace_concepts(pool);
    memset(pool->fitness, 0, (size_t)cells * sizeof *pool->fitness);
    for (int task = 0; task < pool->tasks; task++) {
        const SharedCf *cfs;
        pool->lists[task].total = 0;
        for (int i = 0, count = pool_counted(pool, task, &cfs); i < count; i++)
            pool->lists[task].total += pool->fitness[cfs[i].fragment * pool->tasks + task] =
                cfs[i].fitness;
    }
    for (int source = 0; source < pool->tasks; source++)
        measure_overlaps(pool, source);
    return true;
}

/* Eq. 4: the share of the source's CF-fitness that lies in CFs which the target lists too. */
float pool_relss(const Pool *pool, int source, int target)
{
    if (source == target)
        return 1;
    const Overlap common = pool_overlap(pool, source, target);
    return common.count ? common.source_fitness / pool_total_fitness(pool, source) : 0;
}
