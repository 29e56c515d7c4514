/* A version in the making, and the edits of its names, which every formula must follow. */
#ifndef MXOF_SCREEN_LIVE_DRAFT_H
#define MXOF_SCREEN_LIVE_DRAFT_H

#include "screen/live/version.h"

/* Its scenario is borrowed, and its names are a copy. */
typedef struct {
    Version version;
    Scenario *scenario;
    Setup setup; /* of the version before */
    int trial;
    EditFault *fault;
    MxofError *error;
} Draft;

/* In the scenario's arena, with room for one more. */
void *draft_copy(Draft *draft, const void *items, int count, size_t size);

void draft_drop_event(Draft *draft, int index);

/* In every formula and hint. */
void draft_rename(Draft *draft, const char *old, const char *name);

bool draft_remove_task(Draft *draft, int task);

/* One new name in the place of an old one is the same input. */
bool draft_set_inputs(Draft *draft, const char *line);

/* Before a task is added whose formula, which may be NULL, does not use it. One that the user has
 * changed stays. */
void draft_drop_placeholder(Draft *draft, const char *formula);

#endif
