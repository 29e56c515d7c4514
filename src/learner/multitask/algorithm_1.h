/* The paper's Algorithm 1 as it is printed. transfer.c draws the same way, but prepares once an
 * epoch. */
#ifndef MXOF_LEARNER_MULTITASK_ALGORITHM_1_H
#define MXOF_LEARNER_MULTITASK_ALGORITHM_1_H

#include "learner/multitask/pool.h"

typedef struct {
    int source;
    int fragment; /* in the pool, or NO_FRAGMENT if S_ecf is empty */
    float vote;
} ExternalCf;

/* `uniform` and `spin` are the two random numbers, from 0 to 1, of lines 2 and 12. */
ExternalCf algorithm_1(const Pool *pool, int a, float least_threshold, float uniform, float spin);

#endif
