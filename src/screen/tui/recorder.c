#include "screen/tui/recorder.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/must.h"
#include "screen/tui/views.h"

enum { FILM_WIDTH = 80, FILM_HEIGHT = 24, FRAMES_PER_RUN = 60, LETTERS_PER_SECOND = 28 };

#define FRAME_SECONDS 0.25
#define LEAST_STEP_SECONDS 2.0

/* Updates until nothing is on its way. The read-out is too slow to fit for every frame, so it is
 * fitted only in pauses. */
static void settle(App *app)
{
    do {
        live_crank(app->live, 0);

        for (FindingId id = 0; id < FINDING_KINDS; id++) {
            background_wait(&app->finders[id].background);
            app->finders[id].rested_at = id == FINDING_READOUT ? (double)INFINITY : 0;
        }
        app_update(app);
        app->toast_until = 0;
        if (app->waiting)
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    } while (app->waiting);
}

static void take_frame(Film *film, const App *app, bool of_step)
{
    must(RESERVE(film->frames, film->capacity, film->count + 1));
    Frame *frame = &film->frames[film->count++];
    const Text *caption = &app->snapshot->caption;
    *frame = (Frame){app_picture(app),
                     of_step ? LEAST_STEP_SECONDS + (double)caption->length / LETTERS_PER_SECOND
                             : FRAME_SECONDS,
                     of_step ? app->snapshot->tour_step : -1,
                     {0}};

    text_add(&frame->caption, text_string(caption));
}

static bool play(Film *film, App *app, const atomic_bool *stop, MxofError *error)
{
    const int trials =
        round_up(max_int(1, film->scenario->trials / FRAMES_PER_RUN), app->snapshot->epoch);
    bool ended = false;
    for (int last_step = -1; !*stop;) {
        settle(app);
        const Snapshot *snapshot = app->snapshot;
        const bool new_step = snapshot->tour_step != last_step;
        if (snapshot->playback.notice_is_error)
            return error_failure(error, "%s", snapshot->playback.notice);
        if (ended && !new_step)
            return true;
        take_frame(film, app, new_step);
        last_step = snapshot->tour_step;
        ended = snapshot_finished(snapshot);
        if (snapshot->playback.paused || ended)
            app_order(app, ORDER_TOGGLE_PAUSE, 0);
        live_crank(app->live, trials);
    }
    return error_failure(error, "interrupted");
}

bool film_shoot(Film *film, int jobs, const atomic_bool *stop, MxofError *error)
{
    Session *session = session_new(film->scenario, true, error);
    Live *live =
        session ? live_start(session, (LiveOptions){.jobs = jobs, .wake_fd = -1, .by_hand = true},
                             error)
                : NULL;
    bool ok = live != NULL;
    if (ok) {
        App *app = app_new(live, film->theme, overview_panels);
        app_fit(app, &(Canvas){FILM_WIDTH, FILM_HEIGHT, .shaded = true});
        ok = play(film, app, stop, error);
        app_free(app);
        live_stop(live, NULL, &(ExitNote){""}, &(MxofError){0});
    }
    if (ok)
        film->frames[film->count - 1].seconds += LEAST_STEP_SECONDS;
    session_free(session);
    return ok;
}

void film_free(Film *film)
{
    for (int i = 0; i < film->count; i++) {
        canvas_free(&film->frames[i].canvas);
        text_free(&film->frames[i].caption);
    }
    free(film->frames);
}
