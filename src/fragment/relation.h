/* How two fragments of one store stand to each other. */
#ifndef MXOF_FRAGMENT_RELATION_H
#define MXOF_FRAGMENT_RELATION_H

#include "fragment/store.h"

/* Whether they read no attribute in common. */
bool fragment_disjoint(const FragmentStore *store, int a, int b);

/* Whether `outer` reads every attribute that `inner` reads. */
bool fragment_spans(const FragmentStore *store, int outer, int inner);

/* Whether `part` is a sub-tree of `whole`, counting D0 ^ D1 as one of D0 ^ D1 ^ D2. */
bool fragment_has_part(const FragmentStore *store, int whole, int part);

#endif
