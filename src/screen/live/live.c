#include "screen/live/live.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/must.h"
#include "screen/live/background.h"

#define FRAME_SECONDS 0.05
#define FLAT_OUT_FRAME_SECONDS 0.1 /* at unlimited pace, drawing takes a core from a learner */
#define SLICE_SECONDS 0.004        /* of learning between looks at the queue */
#define QUIET_SEEK_SECONDS 0.15
#define MOST_ARREARS_SECONDS 0.25
#define RATE_SECONDS 0.5
#define WATCH_SECONDS 0.5 /* between looks at the scenario's file */

/* Snapshots take at most one part in this many of the thread's time. */
enum { SNAPSHOT_SHARE = 25 };

typedef struct Queued {
    Order order;
    struct Queued *next;
    char text[];
} Queued;

struct Live {
    pthread_t thread;
    bool threaded;
    int wake_fd;

    pthread_mutex_t lock; /* guards the next six */
    pthread_cond_t ordered;
    Queued *first, *last;
    Snapshot *mailbox;
    bool stopping, interrupted;
    atomic_bool failed; /* the thread has given up, with `failure` */
    MxofError failure;

    Player player; /* from here on, the thread's own */
    bool stale;    /* the last snapshot is out of date */
    int slice;     /* the trials that fit SLICE_SECONDS */
    double owed;   /* trials that the pace has made due */
    double paid_at, next_frame, next_look, rate_since;
    int rate_trials;
};

static void publish(Live *live)
{
    const double started = clock_now();
    Snapshot *fresh =
        snapshot_take(live->player.session, &live->player.playback, live->player.books);
    pthread_mutex_lock(&live->lock);
    Snapshot *unread = live->mailbox;
    live->mailbox = fresh;
    pthread_mutex_unlock(&live->lock);
    snapshot_free(unread);
    wake_screen(live->wake_fd);
    live->stale = false;
    const double interval = live->player.playback.pace ? FRAME_SECONDS : FLAT_OUT_FRAME_SECONDS;
    live->next_frame = started + fmax(interval, SNAPSHOT_SHARE * (clock_now() - started));
}

static void drop_orders(Live *live)
{
    while (live->first) {
        Queued *next = live->first->next;
        free(live->first);
        live->first = next;
    }
}

/* Waits for an order for at most `seconds`, which may be infinite. False when it is time to stop.
 */
static bool await_order(Live *live, double seconds, Queued **queued)
{
    pthread_mutex_lock(&live->lock);
    if (!live->first && !live->stopping && isinf(seconds)) {
        pthread_cond_wait(&live->ordered, &live->lock);
    } else if (!live->first && !live->stopping && seconds > 0) {
        const double until = clock_seconds(CLOCK_REALTIME) + seconds;
        const struct timespec deadline = {(time_t)until, (long)((until - floor(until)) * 1e9)};
        pthread_cond_timedwait(&live->ordered, &live->lock, &deadline);
    }
    const bool running = !live->stopping;
    const bool seeking = player_is_seeking(&live->player);
    if (live->interrupted && seeking) {
        const bool waiting = live->first && order_awaits_seek(&live->first->order);
        player_stop_seeking(&live->player, waiting);
        live->stale = true;
        if (waiting)
            drop_orders(live);
    }
    live->interrupted = false;
    *queued = running && live->first && !(seeking && order_awaits_seek(&live->first->order))
                  ? live->first
                  : NULL;
    if (*queued)
        live->first = (*queued)->next;
    pthread_mutex_unlock(&live->lock);
    return running;
}

static void measure_rate(Live *live, int trials, double now)
{
    live->rate_trials += trials;
    if (now - live->rate_since < RATE_SECONDS)
        return;
    live->player.playback.rate = live->rate_trials / (now - live->rate_since);
    live->rate_trials = 0;
    live->rate_since = now;
}

/* Runs one slice of what is due, and returns the seconds until more will be. */
static double work(Live *live)
{
    Player *player = &live->player;
    const int pace = player_is_seeking(player) || player->hurrying ? 0 : player->playback.pace;
    const double started = clock_now();
    live->owed =
        fmin(live->owed + pace * (started - live->paid_at), fmax(2, pace * MOST_ARREARS_SECONDS));
    live->paid_at = started;
    const int asked = pace ? min_int(live->slice, (int)live->owed) : live->slice;
    const int ran = player_play(player, asked);
    const double now = clock_now();
    if (now - started > 2 * SLICE_SECONDS)
        live->slice = max_int(1, live->slice / 2);
    else if (ran == live->slice && now - started < SLICE_SECONDS / 2)
        live->slice *= 2;
    measure_rate(live, ran, now);
    live->stale |= ran > 0;
    live->owed = fmax(0, live->owed - ran);
    return pace == 0 || (live->owed >= 1 && now < live->next_frame)
               ? 0
               : fmax(live->next_frame - now, (1 - live->owed) / pace);
}

static void obey(Live *live, Queued *queued)
{
    const bool was_busy = player_is_busy(&live->player);
    const bool was_seeking = player_is_seeking(&live->player);
    player_obey(&live->player, &queued->order);
    const bool asks = queued->order.kind == ORDER_QUIT || queued->order.kind == ORDER_RESTART ||
                      queued->order.kind == ORDER_EDIT || queued->order.kind == ORDER_UNDO;
    free(queued);
    const double now = clock_now();
    if (!was_busy) {
        live->paid_at = live->rate_since = now;
        live->rate_trials = 0;
    }
    /* A short seek is shown only once it is done, so that the screen does not flicker. */
    if (!player_is_seeking(&live->player) || asks)
        live->next_frame = now;
    else if (!was_seeking)
        live->next_frame = now + QUIET_SEEK_SECONDS;
    live->stale = true;
}

static void serve(void *argument)
{
    Live *live = argument;
    Queued *queued;
    for (double wait = 0; await_order(live, wait, &queued);) {
        const bool ordered = queued != NULL;
        if (ordered)
            obey(live, queued);
        wait = !ordered && player_is_busy(&live->player) ? work(live) : 0;
        const bool busy = player_is_busy(&live->player);
        if (clock_now() >= live->next_look) {
            live->stale |= sheet_file_look(&live->player.playback.file);
            live->next_look = clock_now() + WATCH_SECONDS;
        }
        if (live->stale && (!busy || clock_now() >= live->next_frame))
            publish(live);
        if (!busy)
            wait = live->player.playback.file.stamp ? WATCH_SECONDS : (double)INFINITY;
    }
}

static void *run_thread(void *argument)
{
    Live *live = argument;
    live->failed = !must_try(serve, live, &live->failure);
    wake_screen(live->wake_fd);
    return NULL;
}

static void release(Live *live)
{
    live->player.session->workers = NULL;
    drop_orders(live);
    snapshot_free(live->mailbox);

    workers_free(live->player.workers);
    pthread_cond_destroy(&live->ordered);
    pthread_mutex_destroy(&live->lock);
    free(live);
}

Live *live_start(Session *session, LiveOptions options, MxofError *error)
{
    Live *live = must_alloc(1, sizeof *live);
    *live = (Live){
        .wake_fd = options.wake_fd, .slice = 8, .paid_at = clock_now(), .rate_since = clock_now()};
    pthread_mutex_init(&live->lock, NULL);
    pthread_cond_init(&live->ordered, NULL);
    player_init(&live->player, session, options.paused,
                workers_new(min_int(options.jobs, session->scenario->task_count)));
    sheet_file_init(&live->player.playback.file, session->scenario, options.loader);
    live->player.saver.file = options.file;
    live->player.saver.file_trials = options.file_trials;
    publish(live);
    live->threaded = !options.by_hand;
    if (options.by_hand || thread_start(&live->thread, run_thread, live, error))
        return live;
    release(live);
    return NULL;
}

static void write_sheet_aside(void *argument)
{
    Player *player = argument;
    SaveFile aside = save_file_claim("rescued.yaml", 0);
    save_file_step_aside(&aside);
    const char *lost;
    MxofError error;
    if (!sheet_file_save(&player->playback.file, player->session, aside.path, &lost, &error))
        give_up(error.message);
}

/* When the screen ends with nobody to ask. Memory may have run out, so this may give up too. */
static bool rescue_sheet(Player *player, ExitNote *note, MxofError *error)
{
    const SheetFile *file = &player->playback.file;
    if (player->saver.waived || !sheet_is_unsaved(file, player->session))
        return true;
    if (!must_try(write_sheet_aside, player, error))
        return false;
    const size_t used = strlen(note->text);
    snprintf(note->text + used, sizeof note->text - used, "%sthe sheet is saved as %.40s",
             used ? "; " : "", file->path);
    return true;
}

bool live_stop(Live *live, const MxofError *failure, ExitNote *note, MxofError *error)
{
    pthread_mutex_lock(&live->lock);
    live->stopping = true;
    pthread_cond_signal(&live->ordered);
    pthread_mutex_unlock(&live->lock);
    if (live->threaded)
        pthread_join(live->thread, NULL);
    Player *player = &live->player;
    failure = live->failed ? &live->failure : failure;
    bool ok = true;
    /* A model that was asked for just before a signal is still written. */
    for (const Queued *queued = live->first; queued; queued = queued->next)
        if (queued->order.text &&
            (queued->order.kind == ORDER_SAVE || queued->order.kind == ORDER_QUIT))
            ok &= saver_save(&player->saver, player->session, queued->order.text,
                             player_is_seeking(player) || queued->order.kind == ORDER_QUIT, error);
    ok &= saver_finish(&player->saver, player->session, failure != NULL, note, error);
    ok &= rescue_sheet(player, note, error);
    if (failure)
        ok = ok ? error_failure(error, "%s", failure->message)
                : error_failure(error, "%s, and the run could not be saved: %s", failure->message,
                                error->message);
    release(live);
    return ok;
}

void live_crank(Live *live, int trials)
{
    Queued *queued;
    while (await_order(live, 0, &queued) && queued)
        obey(live, queued);
    Player *player = &live->player;
    for (int left = trials; player_is_seeking(player) || (left > 0 && player_is_busy(player));) {
        left -= player_play(player, player_is_seeking(player) ? MAX_EPOCH : left);
        live->stale = true;
    }
    if (live->stale)
        publish(live);
}

bool live_failed(const Live *live)
{
    return live->failed;
}

void live_interrupt(Live *live)
{
    pthread_mutex_lock(&live->lock);
    live->interrupted = true;
    pthread_mutex_unlock(&live->lock);
}

int live_wake_fd(const Live *live)
{
    return live->wake_fd;
}

void live_order(Live *live, Order order)
{
    const size_t size = order.text ? strlen(order.text) + 1 : 0;
    Queued *queued = must_alloc(1, sizeof *queued + size);
    queued->order = order;
    if (order.text)
        queued->order.text = memcpy(queued->text, order.text, size);
    pthread_mutex_lock(&live->lock);
    if (live->first)
        live->last->next = queued;
    else
        live->first = queued;
    live->last = queued;
    pthread_cond_signal(&live->ordered);
    pthread_mutex_unlock(&live->lock);
}

Snapshot *live_take(Live *live)
{
    pthread_mutex_lock(&live->lock);
    Snapshot *snapshot = live->mailbox;
    live->mailbox = NULL;
    pthread_mutex_unlock(&live->lock);
    return snapshot;
}
