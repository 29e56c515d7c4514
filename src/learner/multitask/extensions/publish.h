/* At an epoch's end, the answers that tasks propose become concepts, with their shared parts. */
#ifndef MXOF_LEARNER_MULTITASK_EXTENSIONS_PUBLISH_H
#define MXOF_LEARNER_MULTITASK_EXTENSIONS_PUBLISH_H

#include "discover/library.h"
#include "learner/multitask/setup.h"
#include "learner/multitask/task.h"

/* Without a `library`, each answer stands by itself. False when memory runs out. */
bool concepts_publish(Task *const *tasks, const Setup *setup, int trial, Library *library);

#endif
