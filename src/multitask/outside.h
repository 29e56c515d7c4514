/* Our extensions that go with any transfer but off: hints, teachers and concepts. */
#ifndef MXOF_MULTITASK_OUTSIDE_H
#define MXOF_MULTITASK_OUTSIDE_H

#include "multitask/transfer.h"

extern const TransferRule hint_rule, teacher_rule, concept_rule;

/* After inbox_open: if any of the three has something to give, lets it come before the transfer
 * rule's pick. */
void outside_open(Inbox *inbox);

#endif
