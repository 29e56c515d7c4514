/* Our extensions that go with any transfer but off: hints, teachers and concepts. */
#ifndef MXOF_MULTITASK_OUTSIDE_H
#define MXOF_MULTITASK_OUTSIDE_H

#include "multitask/transfer.h"

extern const TransferRule hint_rule, teacher_rule, concept_rule;

/* Lists the epoch's concepts. Returns whether any of the three has something to give. */
bool outside_open(Inbox *inbox);

/* Now and then takes one of those, and otherwise leaves the pick to the transfer rule. */
int outside_pick(void *context, Random *random);

#endif
