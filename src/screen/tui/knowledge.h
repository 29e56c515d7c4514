/* The knowledge network: which concepts, CFs and shapes each task of a snapshot is built on. */
#ifndef MXOF_SCREEN_TUI_KNOWLEDGE_H
#define MXOF_SCREEN_TUI_KNOWLEDGE_H

#include "screen/draw/lineage.h"
#include "screen/live/snapshot.h"

/* The tasks come first, in order, and then the teachers and hints that have counted. */
void knowledge_of(Lineage *lineage, const Snapshot *snapshot);

#endif
