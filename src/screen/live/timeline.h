/* The notable events of a run, in order of time. */
#ifndef MXOF_SCREEN_LIVE_TIMELINE_H
#define MXOF_SCREEN_LIVE_TIMELINE_H

#include "screen/live/journal.h"

enum { MAX_TIMELINE_EVENTS = 512 };

/* From the rarest to the commonest. */
typedef enum {
    TIMELINE_SOLVED,
    TIMELINE_CHANGE,
    TIMELINE_TWIN_SOLVED,
    TIMELINE_FIND,
    TIMELINE_ADOPTION
} TimelineKind;

typedef struct {
    int trial;
    TimelineKind kind;
    char text[200];
} TimelineEvent;

typedef struct {
    TimelineEvent items[MAX_TIMELINE_EVENTS];
    int count;
} Timeline;

/* Notes what has happened since trial `since`. When full, adoptions go first. `twin` may be NULL.
 */
void timeline_record(Timeline *timeline, const System *system, const System *twin,
                     const Journal *journal, int since);

/* Forgets what came after a trial, and notes afresh the changes that take effect there.
 */
void timeline_revise(Timeline *timeline, const Setup *setup, int trial);

/* The nearest one before a trial, at it or after it, as `direction` is -1, 0 or 1; or NULL. */
const TimelineEvent *timeline_find(const Timeline *timeline, int trial, int direction);

#endif
