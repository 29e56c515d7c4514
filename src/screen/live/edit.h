/*
 * The user's edits to a scenario. Each makes a new version of it, which is written as YAML and read
 * back, so the run follows just what a saved file would say. A version either agrees with the one
 * before it up to some trial, where it has one more event or task, or starts the run afresh.
 */
#ifndef MXOF_SCREEN_LIVE_EDIT_H
#define MXOF_SCREEN_LIVE_EDIT_H

#include "screen/live/version.h"

typedef enum {
    EDIT_NAME, /* the first five are a task's columns on the sheet */
    EDIT_FORMULA,
    EDIT_NOISE,
    EDIT_EXAMPLES,
    EDIT_START,
    EDIT_HINT,
    EDIT_RETIRE,
    EDIT_REMOVE,
    EDIT_ADD, /* from here on they are not about a task that is there */
    EDIT_PART,
    EDIT_INPUTS,
    EDIT_TRANSFER,
    EDIT_NOTHING /* it only starts afresh */
} EditKind;

typedef struct {
    EditKind kind;
    int index; /* of the task or the part */
    const char *text;
} Edit;

/*
 * Makes the version that follows from an edit at the end of an epoch, with at least `room` trials
 * to show its effect. One that starts afresh has the user's events as its opening settings. The
 * version before must outlive it.
 */
bool version_edit(Version *next, const Version *before, Edit edit, int trial, int room,
                  EditFault *fault);

void version_free(Version *version);

#endif
