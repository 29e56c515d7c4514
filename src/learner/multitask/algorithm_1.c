#include "learner/multitask/algorithm_1.h"

#include <math.h>

ExternalCf algorithm_1(const Pool *pool, int a, float least_threshold, float uniform, float spin)
{
    ExternalCf s_ecf[MAX_TASKS * MAX_OBSERVED]; /* 1 */
    int size = 0;
    float votes = 0;
    const float r_thres = fmaxf(least_threshold, uniform); /* 2 */
    for (int i = 0; i < pool->tasks; i++) {                /* 3 */
        const float relss = pool_relss(pool, i, a);
        if (i == a || relss < r_thres || relss == 0) /* 4 */
            continue;
        const Overlap c = pool_overlap(pool, i, a);                             /* 5 */
        for (int j = 0; j < min_int(pool->lists[i].count, MAX_OBSERVED); j++) { /* 6 */
            const SharedCf cf = pool->lists[i].entries[j];
            if (pool_fitness(pool, cf.fragment, a) > 0) /* 7 */
                continue;
            const float relcfs = relss * cf.fitness / (c.source_fitness / (float)c.count); /* 8 */
            if (relcfs < r_thres)                                                          /* 9 */
                continue;
            const float vote = cf.fitness * (c.target_fitness / c.source_fitness) * relss; /* 10 */
            s_ecf[size++] = (ExternalCf){i, cf.fragment, vote};                            /* 11 */
            votes += vote;
        }
    }
    float point = spin * votes;
    for (int k = 0; k < size; k++) /* 12 */
        if ((point -= s_ecf[k].vote) < 0 || k == size - 1)
            return s_ecf[k];
    return (ExternalCf){NO_TASK, NO_FRAGMENT, 0};
}
