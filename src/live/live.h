/*
 * The background thread. Orders go in through a queue, and snapshots come out through a mailbox
 * that holds the latest. A byte on the wake-up pipe says that there is a new one.
 */
#ifndef MXOF_LIVE_LIVE_H
#define MXOF_LIVE_LIVE_H

#include "live/player.h"

typedef struct Live Live;

/* Takes the session over. There is a first snapshot at once. NULL on failure. */
Live *live_start(Session *session, bool paused, int jobs, int wake_fd, MxofError *error);

/* Stops the thread, and hands the session back. Snapshots point to its text. */
Session *live_stop(Live *live);

/* For other background work that should wake the screen. */
int live_wake_fd(const Live *live);

/* The order's text is copied. */
void live_order(Live *live, Order order);

/* A snapshot that the caller now owns, or NULL if there is no newer one. */
Snapshot *live_take(Live *live);

#endif
