/* XCSCFC's layered learning: the CFs of a solved problem's fit rules become the next one's leaves.
 */
#ifndef MXOF_LEARNER_MULTITASK_LAYERS_H
#define MXOF_LEARNER_MULTITASK_LAYERS_H

#include "learner/multitask/task.h"

/* At an epoch's end, gives an unsolved XCSCFC task the CFs of the widest solved one below it. */
void layers_hand_up(Task *const *tasks, int count, int target);

#endif
