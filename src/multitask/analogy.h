/* Analogy, our extension: a CF's shape is offered on other inputs. */
#ifndef MXOF_MULTITASK_ANALOGY_H
#define MXOF_MULTITASK_ANALOGY_H

#include "multitask/transfer.h"

/* Hands the target a copy of the CF on inputs of its own. NO_FRAGMENT if there can be none. */
int analogy_take(Inbox *inbox, Gift gift, Random *random);

#endif
