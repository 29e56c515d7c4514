/* Whether a run on data has ended before its learning has levelled off. */
#ifndef MXOF_LEARNER_MULTITASK_EXTENSIONS_PLATEAU_H
#define MXOF_LEARNER_MULTITASK_EXTENSIONS_PLATEAU_H

#include "learner/multitask/system.h"

/*
 * True if the last quarter of the tasks' trials had clearly fewer mistakes than the quarter before.
 * Once each row has been drawn many times that may be mere memorising, and does not count.
 */
bool system_still_improving(const System *system);

/* What to tell the user about such a run, as a format for the trials that are advised. */
#define PLATEAU_ADVICE "the rules were still improving at the end; try --trials %d"
int plateau_advised_trials(int trials);

#endif
