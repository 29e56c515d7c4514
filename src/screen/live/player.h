/*
 * Plays a session: pausing, pacing, seeking and the tour. It has no thread and no clock of its
 * own, so it behaves alike under the screen and in a test.
 */
#ifndef MXOF_SCREEN_LIVE_PLAYER_H
#define MXOF_SCREEN_LIVE_PLAYER_H

#include "screen/live/saver.h"
#include "screen/live/snapshot.h"

typedef enum {
    ORDER_TOGGLE_PAUSE,
    ORDER_STEP,
    ORDER_FASTER,
    ORDER_SLOWER,
    ORDER_RESTART, /* value: what to add to the seed; with 0, a changed file is read. With a task's
                      start as its cell, it goes straight there. */
    ORDER_SEEK,    /* value: the trial */
    ORDER_SKIP,    /* value: trials from here, either way */
    ORDER_JUMP,    /* value: -1 or 1, to the nearest event of the timeline that way */
    ORDER_TURN_PAGE, /* value: -1 or 1, to the step of the tour that way */

    ORDER_CYCLE_AUTO_PAUSE,
    ORDER_TRACE, /* value: the task */
    ORDER_EDIT,  /* cell and text; value: whether it takes the place of the last one */
    ORDER_UNDO,
    ORDER_SAVE_SHEET, /* text: its path */
    ORDER_SAVE,       /* text: the model's path; value: whether the present is meant */
    ORDER_BOOKS,      /* books: the tasks whose rules are wanted */
    ORDER_QUIT,
} OrderKind;

typedef enum { REPLY_NONE, REPLY_YES, REPLY_NO } Reply;

typedef struct {
    OrderKind kind;
    int value;
    Reply reply; /* to the question that this order raised before */
    bool waived; /* the user has agreed to lose what is not saved of the sheet */
    TaskSet books;
    Edit cell;
    const char *text;
} Order;

typedef struct {
    Session *session;
    Workers *workers;
    Saver saver;
    Playback playback;
    TaskSet books;
    bool hurrying; /* to the next step of the tour */
    bool stepping; /* the seek is a step, which the tour follows */
} Player;

/* Takes the session over, and shows the tour's opening. */
void player_init(Player *player, Session *session, bool paused, Workers *workers);

/* Whether it acts on the moment that a seek leads to, and so must wait for the seek. */
static inline bool order_awaits_seek(const Order *order)
{
    return order->kind == ORDER_TRACE || order->kind == ORDER_SAVE ||
           (order->kind == ORDER_EDIT && !order->value);
}

/* Pauses wherever a seek has got to. */
void player_stop_seeking(Player *player, bool orders_dropped);

void player_obey(Player *player, const Order *order);

static inline bool player_is_seeking(const Player *player)
{
    return player->playback.seeking >= 0;
}

/* Whether there are trials to run. */
static inline bool player_is_busy(const Player *player)
{
    return player_is_seeking(player) ||
           (!player->playback.paused &&
            session_trial(player->session) < player->session->scenario->trials);
}

/* Runs at most so many trials, and returns how many it ran. */
int player_play(Player *player, int trials);

#endif
