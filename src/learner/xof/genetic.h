/* Rule discovery in an action set. */
#ifndef MXOF_LEARNER_XOF_GENETIC_H
#define MXOF_LEARNER_XOF_GENETIC_H

#include "learner/xof/learner.h"

/* Adds a rule that matches the current instance to the population and to its action's set. */
int genetic_insert(Learner *learner, const Conjunction *condition, int action, RuleStats stats);

/* Runs the GA once in a set that has just been updated. */
void genetic_breed(Learner *learner, int action);

/* Action-set subsumption: the most general accurate rule absorbs all that it covers. */
void genetic_subsume_set(Learner *learner, int action);

#endif
