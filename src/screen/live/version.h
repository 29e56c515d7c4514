/* One version of the scenario on the sheet, and why an edit of it failed. */
#ifndef MXOF_SCREEN_LIVE_VERSION_H
#define MXOF_SCREEN_LIVE_VERSION_H

#include "scenario/scenario.h"

enum { AFRESH = -1 };

/* The task of an empty sheet, until the first that is added takes its place. */
#define PLACEHOLDER "placeholder"

typedef struct {
    Scenario *scenario;
    int from;     /* the trial from which it differs, or AFRESH */
    int scripted; /* so many events are its author's, and the rest are the user's */
    bool loaded;  /* from a file, and so has data and teachers of its own */
    Split *split; /* of its own, on another's data; or NULL */
} Version;

typedef struct {
    MxofError error;
    int at; /* a byte of the edit's text, or -1 */
} EditFault;

#endif
