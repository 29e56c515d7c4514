/* A task's rules as one formula, for the search to start from. */
#ifndef MXOF_DISCOVER_COVER_H
#define MXOF_DISCOVER_COVER_H

#include "discover/search.h"
#include "learner/xof/rulebook.h"

/* The OR of some of the fittest rules, for whichever class that is the cheaper. It is a
 * constant unless it leaves under `to_beat` bits of the labels. The rules' CFs become words. */
Literal cover_of_rules(Search *search, const RuleBook *book, double to_beat);

#endif
