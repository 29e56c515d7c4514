/*
 * The background thread. Orders go in through a queue, and snapshots come out through a mailbox
 * that holds the latest. A byte on the wake-up pipe says that there is a new one.
 */
#ifndef MXOF_SCREEN_LIVE_LIVE_H
#define MXOF_SCREEN_LIVE_LIVE_H

#include "screen/live/player.h"

typedef struct Live Live;

typedef struct {
    bool paused;
    int jobs;
    int wake_fd;
    SaveFile file;
    int file_trials; /* of the resumed model, if it is in that file */
    ScenarioLoader loader;
    bool by_hand; /* there is no thread, and live_crank does its work */
} LiveOptions;

/* Borrows the session until live_stop. There is a first snapshot at once. NULL on failure. */
Live *live_start(Session *session, LiveOptions options, MxofError *error);

/*
 * Stops the thread, and saves what is to be saved. `failure` is what ended the screen, or NULL.
 * False if either has failed, or the save. Snapshots point to the session's text.
 */
bool live_stop(Live *live, const MxofError *failure, ExitNote *note, MxofError *error);

/* Obeys the orders, and plays up to so many trials, whatever the pace. */
void live_crank(Live *live, int trials);

/* Whether the thread has given up. */
bool live_failed(const Live *live);

/* Ends a seek where it has got to, and drops the orders that wait for it. */
void live_interrupt(Live *live);

/* For other background work that should wake the screen. */
int live_wake_fd(const Live *live);

/* The order's text is copied. */
void live_order(Live *live, Order order);

/* A snapshot that the caller now owns, or NULL if there is no newer one. */
Snapshot *live_take(Live *live);

#endif
