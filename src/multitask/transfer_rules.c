#include "multitask/transfer_rules.h"

#define NAME(mode, name) #name,
#define RULE(mode, name) &name##_rule,

const char *const transfer_names[] = {TRANSFER_MODE_LIST(NAME) NULL};
const TransferRule *const transfer_rules[TRANSFER_MODES] = {TRANSFER_MODE_LIST(RULE)};

const TransferRule off_rule = {.by_relatedness = false};
const TransferRule relatedness_rule = {.by_relatedness = true};
