/* The names and the rules of the transfer modes. */
#ifndef MXOF_MULTITASK_TRANSFER_RULES_H
#define MXOF_MULTITASK_TRANSFER_RULES_H

#include "multitask/transfer.h"
#include "multitask/transfer_modes.h"

#define TRANSFER_DECLARATION(mode, name) extern const TransferRule name##_rule;
TRANSFER_MODE_LIST(TRANSFER_DECLARATION)

extern const char *const transfer_names[];
extern const TransferRule *const transfer_rules[TRANSFER_MODES];

#endif
