/*
 * What Eq. 4 compares under `auto`, our extension. A task that is built on another lists one large
 * CF, which equals nothing in the other's list. So a listed CF is linked with the answer or part
 * that it equals, and nominates those within it, at its own fitness. A task's answer is what its
 * rules come down to, and counts as much as its fittest CF. A CF that reads an input which the
 * answer does not has only ridden along, and does not count.
 */
#ifndef MXOF_LEARNER_MULTITASK_EXTENSIONS_NOMINEES_H
#define MXOF_LEARNER_MULTITASK_EXTENSIONS_NOMINEES_H

#include "learner/multitask/pool.h"

/* For a pool that has all OLs and concepts, before it is linked. False when memory runs out. */
bool pool_nominate_parts(Pool *pool);

#endif
