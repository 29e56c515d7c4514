/* The names and the rules of the transfer modes. */
#ifndef MXOF_LEARNER_MULTITASK_TRANSFER_RULES_H
#define MXOF_LEARNER_MULTITASK_TRANSFER_RULES_H

#include "learner/multitask/transfer.h"
#include "learner/multitask/transfer_modes.h"

#define TRANSFER_DECLARATION(mode, name) extern const TransferRule name##_rule;
TRANSFER_MODE_LIST(TRANSFER_DECLARATION)

extern const char *const transfer_names[];
extern const TransferRule *const transfer_rules[TRANSFER_MODES];

/* Of the source SOURCE_HINT. */
extern const char hint_name[];

/* Such as "bulb's answer explains 61% of what waste cannot without it; the best plain input ...".
 */
void reason_describe(Text *out, Reason reason, const char *source, const char *target);

#endif
