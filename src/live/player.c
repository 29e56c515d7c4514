#include "live/player.h"

#include <stdio.h>

#include "base/number.h"
#include "multitask/model.h"
#include "scenario/task_line.h"

/* Below this pace, more threads would only spend their time waiting. */
enum { THREADED_PACE = 20000 };

static const int paces[] = {1,   2,    5,    10,   20,    50,    100,   200,
                            500, 1000, 2000, 5000, 10000, 20000, 50000, 100000};

PRINTF_LIKE(2, 3)
static void notify(Player *player, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(player->playback.notice, sizeof player->playback.notice, format, arguments);
    va_end(arguments);
    player->playback.notices++;
    player->playback.notice_is_error = false;
}

static void complain(Player *player, const MxofError *error)
{
    notify(player, "%s", error->message);
    player->playback.notice_is_error = true;
    if (error->status != MXOF_FAILURE)
        return;
    player->playback.paused = true;
    player->playback.seeking = -1;
}

static void follow_tour(Player *player)
{
    Session *session = player->session;
    const TourStep *step = session_trial(session) == session->present
                               ? tour_advance(&session->tour, session->system, session->twin)
                               : NULL;
    if (step && step->pause)
        player->playback.paused = true;
}

void player_init(Player *player, Session *session, bool paused, Workers *workers)
{
    *player =
        (Player){.session = session,
                 .workers = workers,
                 .playback = {.paused = paused, .pace = session->scenario->pace, .seeking = -1}};
    follow_tour(player);
}

static void pause_at_milestone(Player *player)
{
    const AutoPause wanted = player->playback.auto_pause;
    const Milestone *milestone =
        wanted == STOP_NEVER
            ? NULL
            : milestones_find(&player->session->milestones, session_trial(player->session), 0);
    if (!milestone || (wanted == STOP_AT_SOLVED && milestone->kind > MILESTONE_CHANGE))
        return;
    player->playback.paused = true;
    notify(player, "%s", milestone->text);
}

int player_play(Player *player, int trials)
{
    Session *session = player->session;
    Playback *playback = &player->playback;
    const int before = session_trial(session);
    const bool seeking = player_is_seeking(player);
    session->workers =
        seeking || playback->pace == 0 || playback->pace >= THREADED_PACE ? player->workers : NULL;
    MxofError error;
    if (!session_advance(session, seeking ? min_int(trials, playback->seeking - before) : trials,
                         &error))
        complain(player, &error);
    const int now = session_trial(session);
    if (seeking && now >= playback->seeking)
        playback->seeking = -1;
    if (now > before && (now % session->system->epoch == 0 || now == session->scenario->trials)) {
        if (!seeking || player->stepping)
            follow_tour(player);
        if (!seeking)
            pause_at_milestone(player);
    }
    return now - before;
}

/* Where the player is, or will be once its seek is done. */
static int destination(const Player *player)
{
    return player_is_seeking(player) ? player->playback.seeking : session_trial(player->session);
}

static bool seek(Player *player, int trial, MxofError *error)
{
    player->stepping = false;
    if (!session_approach(player->session, trial, error))
        return false;
    player->playback.seeking = trial > session_trial(player->session) ? trial : -1;
    return true;
}

static bool travel(Player *player, int trial, MxofError *error)
{
    trial = clamp_int(trial, player->session->start, player->session->present);
    if (trial == destination(player))
        notify(player,
               trial == player->session->present ? "This is the present." : "This is the start.");
    else
        player->playback.paused = true;
    return seek(player, trial, error);
}

static bool skip(Player *player, int trials, MxofError *error)
{
    const int from = destination(player);
    return travel(player,
                  trials > 0 ? (from / trials + 1) * trials : round_up(from, -trials) + trials,
                  error);
}

static bool jump(Player *player, int direction, MxofError *error)
{
    const Milestone *milestone =
        milestones_find(&player->session->milestones, destination(player), direction);
    if (!milestone) {
        notify(player, "There is no %s event.", direction < 0 ? "earlier" : "later");
        return true;
    }
    notify(player, "%s", milestone->text);
    return travel(player, milestone->trial, error);
}

static bool step(Player *player, MxofError *error)
{
    const int epoch = player->session->system->epoch;
    player->playback.paused = true;
    const bool ok =
        seek(player,
             min_int(round_up(destination(player) + 1, epoch), player->session->scenario->trials),
             error);
    player->stepping = true;
    return ok;
}

static void toggle_pause(Player *player)
{
    const Session *session = player->session;
    const bool finished = session_trial(session) >= session->scenario->trials;
    const int shown = session->tour.shown;
    player->playback.paused = !finished && !player->playback.paused;
    if (!player->playback.paused)
        follow_tour(player);
    if (finished && shown == session->tour.shown)
        notify(player, "The run has ended: [ goes back, r restarts, w tries a change.");
}

static int next_pace(int pace, bool faster)
{
    for (int i = 0; i < COUNT_OF(paces); i++) {
        const int candidate = paces[faster ? i : COUNT_OF(paces) - 1 - i];
        if (faster ? pace != 0 && candidate > pace : pace == 0 || candidate < pace)
            return candidate;
    }
    return faster ? 0 : paces[0];
}

static bool restart(Player *player, int seed_change, MxofError *error)
{
    Session *session = player->session;
    player->playback.seeking = -1;
    if (!session_restart(session, (session->scenario->seed + seed_change) % ((int64_t)MAX_SEED + 1),
                         error))
        return false;
    notify(player, "Restarted with seed %lld.", (long long)session->scenario->seed);
    follow_tour(player);
    return true;
}

static bool toggle_twin(Player *player, MxofError *error)
{
    const int trial = destination(player);
    const bool twinned = !player->session->twinned;
    notify(player, "The twin is %s.", twinned ? "on" : "off");
    return session_set_twin(player->session, twinned, error) && seek(player, trial, error);
}

static void cycle_auto_pause(Player *player)
{
    static const char *const meanings[] = {
        "The run will not pause by itself.",
        "The run will pause when a task is solved, joins or changes.",
        "The run will pause at every event, first adoptions too."};
    player->playback.auto_pause =
        (AutoPause)((player->playback.auto_pause + 1) % COUNT_OF(meanings));
    notify(player, "%s", meanings[player->playback.auto_pause]);
}

static bool change(Player *player, const Order *order, MxofError *error)
{
    Session *session = player->session;
    const int length = session->scenario->trials;
    TaskLine line = {0};
    if ((order->event.kind == EVENT_ADD && !task_line_parse(&line, order->text, error)) ||
        !session_change(session, order->event, &line.task, error))
        return false;
    notify(player, "At trial %s, %s.%s", numeral_grouped(session_trial(session)).text,
           session->milestones.items[session->milestones.count - 1].text,
           session->scenario->trials > length ? " The run is now longer." : "");
    return true;
}

/* An order that acts on the current moment waits for a seek to get there. */
static void finish_seek(Player *player)
{
    while (player_is_seeking(player))
        player_play(player, MAX_EPOCH);
}

void player_obey(Player *player, const Order *order)
{
    MxofError error;
    bool ok = true;
    switch (order->kind) {
    case ORDER_TOGGLE_PAUSE: toggle_pause(player); break;
    case ORDER_STEP: ok = step(player, &error); break;
    case ORDER_FASTER:
    case ORDER_SLOWER:
        player->playback.pace = next_pace(player->playback.pace, order->kind == ORDER_FASTER);
        break;
    case ORDER_RESTART: ok = restart(player, order->value, &error); break;
    case ORDER_SEEK: ok = travel(player, order->value, &error); break;
    case ORDER_SKIP: ok = skip(player, order->value, &error); break;
    case ORDER_JUMP: ok = jump(player, order->value, &error); break;
    case ORDER_TOGGLE_TWIN: ok = toggle_twin(player, &error); break;
    case ORDER_CYCLE_AUTO_PAUSE: cycle_auto_pause(player); break;
    case ORDER_BOOKS: player->books = order->books; break;
    case ORDER_TRACE:
        finish_seek(player);
        player->playback.paused = true;
        ok = session_trace(player->session, order->value, &error);
        break;
    case ORDER_SAVE:
        finish_seek(player);
        ok = model_save(player->session->system, order->text, &error);
        if (ok)
            notify(player, "Saved trial %s as %s",
                   numeral_grouped(session_trial(player->session)).text, order->text);
        break;
    case ORDER_CHANGE:
        finish_seek(player);
        ok = change(player, order, &error);
        break;
    }
    if (!ok)
        complain(player, &error);
}
