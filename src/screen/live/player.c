#include "screen/live/player.h"

#include <stdio.h>

#include "base/number.h"
#include "screen/live/revise.h"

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
    player->playback.question = QUESTION_NONE;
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

/* A replay meets the steps that were shown, and pauses at them again. */
static void follow_tour(Player *player)
{
    Session *session = player->session;
    Tour *tour = &session->tour;
    const int next = tour_neighbour(tour, 1);
    const TourStep *step = NULL;
    if (session_tour_is_over(session))
        return;
    if (next >= 0 && tour->trials[next] <= session_trial(session)) {
        tour->reached = next + 1;
        step = &session->scenario->tour[next];
    } else if (next < 0 && session_trial(session) == session->present) {
        step = tour_advance(tour, session->scenario, session->system, session->twin);
    }
    player->hurrying &= !step;
    if (step && (step->pause || step->choices.count))
        player->playback.paused = true;
}

void player_init(Player *player, Session *session, bool paused, Workers *workers)
{
    *player =
        (Player){.session = session,
                 .workers = workers,
                 .saver = {.saved_trial = session->start},
                 .playback = {.paused = paused, .pace = session->scenario->pace, .seeking = -1}};
    follow_tour(player);
}

static void pause_at_event(Player *player)
{
    const AutoPause wanted = player->playback.auto_pause;
    const TimelineEvent *entry =
        wanted == STOP_NEVER
            ? NULL
            : timeline_find(&player->session->timeline, session_trial(player->session), 0);
    if (!entry || (wanted == STOP_AT_SOLVED && entry->kind > TIMELINE_CHANGE))
        return;
    player->playback.paused = true;
    notify(player, "%s", entry->text);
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
            pause_at_event(player);
    }
    if (!saver_autosave(&player->saver, session, &error)) {
        notify(player, "%s", error.message);
        playback->notice_is_error = true;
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
    player->playback.seek_start = session_trial(player->session);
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
    player->session->tour.reached = 1 + tour_step_at(&player->session->tour, trial);
    return seek(player, trial, error);
}

static bool skip(Player *player, int trials, MxofError *error)
{
    const int from = destination(player);
    const int wanted = trials > 0 ? (from / trials + 1) * trials : round_up(from, -trials) + trials;
    const Session *session = player->session;
    return travel(
        player,
        session_quick_stop(session, from, clamp_int(wanted, session->start, session->present)),
        error);
}

static bool jump(Player *player, int direction, MxofError *error)
{
    const TimelineEvent *entry =
        timeline_find(&player->session->timeline, destination(player), direction);
    if (!entry) {
        notify(player, "There is no %s event.", direction < 0 ? "earlier" : "later");
        return true;
    }
    notify(player, "%s", entry->text);
    return travel(player, entry->trial, error);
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
    const int reached = session->tour.reached;
    player->hurrying = false;
    player->playback.paused = !finished && !player->playback.paused;
    if (!player->playback.paused)
        follow_tour(player);
    if (finished && reached == session->tour.reached)
        notify(player, "The run has ended: [ goes back, r restarts, w opens the sheet.");
}

/* A step that has yet to come is played to at the usual pace, or when asked again at full speed. */
static bool turn_page(Player *player, int direction, MxofError *error)
{
    Tour *tour = &player->session->tour;
    const int step = tour_neighbour(tour, direction);
    if (step >= 0) {
        player->playback.paused = true;
        tour->reached = step + 1;
        return seek(player, tour->trials[step], error);
    }
    if (direction < 0)
        notify(player, "This is the first step.");
    else if (player_is_busy(player))
        player->hurrying = true;
    else
        toggle_pause(player);
    return true;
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

/* Whether the user must first agree to lose what came after a trial. */
static bool asks_first(Player *player, const Order *order, int trial, const char *question)
{
    const int lost = saver_at_stake(&player->saver, player->session, trial);
    if (order->reply == REPLY_YES || !lost)
        return false;
    notify(player, "%s trials are not saved. %s", numeral_grouped(lost).text, question);
    player->playback.question = QUESTION_DISCARD;
    return true;
}

static bool asks_about_sheet(Player *player, const Order *order)
{
    if (order->waived || order->reply || !sheet_is_unsaved(&player->playback.file, player->session))
        return false;
    notify(player, "Your changes to the sheet are not saved. Save them as a scenario?");
    player->playback.question = QUESTION_SHEET;
    return true;
}

static bool asks_about_trials(Player *player, const Order *order, int from)
{
    return asks_first(player, order, max_int(from, 0),
                      from == AFRESH ? "Restart and lose them?" : "Change the past and lose them?");
}

/* Once the run has taken another course. */
static bool go_on_from(Player *player, int from, int trial, MxofError *error)
{
    saver_note_turn(&player->saver, max_int(from, 0));
    if (!seek(player, min_int(trial, player->session->scenario->trials), error))
        return false;
    if (from == AFRESH && !player_is_seeking(player))
        follow_tour(player);
    return true;
}

static bool restart(Player *player, const Order *order, MxofError *error)
{
    Session *session = player->session;
    SheetFile *file = &player->playback.file;
    sheet_file_look(file);
    const bool reading = file->changed && !order->value;
    if ((reading && asks_about_sheet(player, order)) || asks_about_trials(player, order, AFRESH))
        return true;
    const int64_t seed = (session->scenario->seed + order->value) % ((int64_t)MAX_SEED + 1);
    const bool edited =
        session->scenario->event_count > session_revision(session)->version.scripted;
    Scenario *read = reading ? sheet_file_read(file, error) : NULL;
    Revision next;
    const bool ok = reading
                        ? read && revision_commit(session, revision_of_file(session, read), error)
                    : edited || order->value ? revision_of_restart(&next, session, seed, error) &&
                                                   revision_commit(session, next, error)
                                             : session_follow(session, AFRESH, error);
    if (ok && reading)
        notify(player, "Read %.300s again, and restarted.", file->path);
    else if (ok)
        notify(player, "Restarted with seed %lld%s.", (long long)seed,
               edited ? ", and the sheet as it stands" : "");
    const Scenario *scenario = session->scenario;
    const bool skips = order->cell.kind == EDIT_START && !reading && !scenario->tour_count &&
                       order->cell.index < scenario->task_count;
    return ok && go_on_from(player, AFRESH,
                            skips ? scenario->tasks[order->cell.index].starts_at : 0, error);
}

static void tell_edit(Player *player, EditKind kind, int from)
{
    const Scenario *scenario = player->session->scenario;
    const Setup setup = scenario_setup(scenario);
    const Event joining = {.kind = EVENT_ADD, .task = scenario->task_count - 1};
    Text text = {0};
    if (from == AFRESH && kind != EDIT_ADD) {
        text_add(&text, "The run starts again, with the sheet as it stands");
    } else {
        text_printf(
            &text, "At trial %s, ",
            numeral_grouped(kind == EDIT_ADD ? scenario->tasks[joining.task].starts_at : from)
                .text);
        event_describe(&text, &setup,
                       kind == EDIT_ADD ? &joining : &scenario->events[scenario->event_count - 1]);
    }
    notify(player, "%s.%s%s", text_string(&text), kind == EDIT_RETIRE ? " d again removes it." : "",
           player->playback.paused ? " Space goes on." : "");
    text_free(&text);
}

/* A run that starts again for one task's sake goes straight to where that task joins. */
static bool edit(Player *player, const Order *order, MxofError *error)
{
    Session *session = player->session;
    const Edit edit = {order->cell.kind, order->cell.index, order->text};
    Revision next;
    if (!revision_of_edit(&next, session, edit, order->value, error))
        return false;
    const int from = next.version.from;
    if (asks_about_trials(player, order, from)) {
        version_free(&next.version);
        return true;
    }
    const Scenario *scenario = next.version.scenario;
    const int task = edit.kind == EDIT_ADD ? scenario->task_count - 1 : edit.index;
    const int joins =
        edit.kind <= EDIT_START || edit.kind == EDIT_ADD ? scenario->tasks[task].starts_at : 0;
    if (!revision_commit(session, next, error))
        return false;
    tell_edit(player, edit.kind, from);
    return go_on_from(player, from, from == AFRESH ? min_int(joins, next.trial) : from, error);
}

static bool undo(Player *player, const Order *order, MxofError *error)
{
    const Revision last = *session_revision(player->session);
    const int from = last.version.from;
    if (last.previous < 0)
        return error_input(error, "There is nothing to undo.");
    if (asks_about_trials(player, order, from))
        return true;
    notify(player, "Undone, and back at trial %s.", numeral_grouped(last.trial).text);
    return revision_undo(player->session, error) && go_on_from(player, from, last.trial, error);
}

static bool save_sheet(Player *player, const char *path, MxofError *error)
{
    const char *lost;
    if (!sheet_file_save(&player->playback.file, player->session, path, &lost, error))
        return false;
    if (lost)
        notify(player, "Saved %s. Its data is not at %s, so correct that line.", path, lost);
    else
        notify(player, "Saved %s, which replays this run.", path);
    return true;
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

static bool save(Player *player, const char *path, bool present, MxofError *error)
{
    if (!saver_save(&player->saver, player->session, path, present, error))
        return false;
    notify(player, "Saved trial %s as %s", numeral_grouped(player->saver.saved_trial).text, path);
    return true;
}

/* The screen closes only once the save has worked, so that a failed one can go elsewhere. */
static void quit(Player *player, const Order *order)
{
    Saver *saver = &player->saver;
    const Session *session = player->session;
    const char *path = order->text                                      ? order->text
                       : order->reply == REPLY_NO || !*saver->file.path ? NULL
                                                                        : saver->file.path;
    MxofError error;
    if (asks_about_sheet(player, order))
        return;
    if (order->reply == REPLY_NONE && saver_would_overwrite(saver, session)) {
        notify(player, "%.400s holds other work, of %s trials. Replace it with this run, of %s?",
               path, numeral_grouped(saver->file_trials).text,
               numeral_grouped(session->present).text);
        player->playback.question = QUESTION_REPLACE;
    } else if (order->reply == REPLY_NONE && !path && saver_at_stake(saver, session, 0)) {
        notify(player, "%s trials are not saved. Save them as a model?",
               numeral_grouped(session->present - saver->saved_trial).text);
        player->playback.question = QUESTION_SAVE;
    } else if (path && !save(player, path, true, &error)) {
        notify(player, "%.600s. Save under another name?", error.message);
        player->playback.question = QUESTION_SAVE;
    } else {
        saver->waived = player->playback.finished = player->playback.paused = true;
        player->playback.seeking = -1;
    }
}

void player_stop_seeking(Player *player, bool orders_dropped)
{
    player->session->tour.reached =
        1 + tour_step_at(&player->session->tour, session_trial(player->session));
    player->playback.seeking = -1;
    player->playback.paused = true;
    notify(player, "Stopped at trial %s%s.", numeral_grouped(session_trial(player->session)).text,
           orders_dropped ? "; what waited for the replay was not done" : "");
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
    case ORDER_RESTART: ok = restart(player, order, &error); break;
    case ORDER_SEEK: ok = travel(player, order->value, &error); break;
    case ORDER_SKIP: ok = skip(player, order->value, &error); break;
    case ORDER_JUMP: ok = jump(player, order->value, &error); break;
    case ORDER_TURN_PAGE: ok = turn_page(player, order->value, &error); break;
    case ORDER_CYCLE_AUTO_PAUSE: cycle_auto_pause(player); break;
    case ORDER_BOOKS: player->books = order->books; break;
    case ORDER_TRACE:

        player->playback.paused = true;
        ok = session_trace(player->session, order->value, &error);
        break;
    case ORDER_SAVE: ok = save(player, order->text, order->value, &error); break;
    case ORDER_EDIT: ok = edit(player, order, &error); break;
    case ORDER_UNDO: ok = undo(player, order, &error); break;
    case ORDER_SAVE_SHEET: ok = save_sheet(player, order->text, &error); break;
    case ORDER_QUIT: quit(player, order); break;
    }
    if (!ok)
        complain(player, &error);
}
