/* How two fragments of one store stand to each other. */
#ifndef MXOF_LEARNER_FRAGMENT_RELATION_H
#define MXOF_LEARNER_FRAGMENT_RELATION_H

#include "learner/fragment/store.h"

/* Whether they read no attribute in common. */
bool fragment_disjoint(const FragmentStore *store, int a, int b);

/* Whether `outer` reads every attribute that `inner` reads. */
bool fragment_spans(const FragmentStore *store, int outer, int inner);

#endif
