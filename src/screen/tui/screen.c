#include "screen/tui/screen.h"

#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/must.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

/* A flood of input is answered with a frame at least this often. */
#define BURST_SECONDS 0.02

enum { ANIMATION_MS = 40, MANY_TASKS = 16 };

/* Returns whether more input may be waiting. */
static bool take_input(App *app, Terminal *terminal)
{
    const double until = clock_now() + BURST_SECONDS;
    while (!app->quit && clock_now() < until) {
        const Input input = terminal_read(terminal);
        if (input.kind == INPUT_NONE)
            return false;
        app_input(app, input);
    }
    return true;
}

/* The milliseconds until the frame changes by itself, or -1. */
static int patience(const App *app)
{
    if (app->animating)
        return ANIMATION_MS;
    if (app->toast_until == 0)
        return -1;
    return max_int(0, (int)(1000 * (app->toast_until - clock_now()))) + ANIMATION_MS;
}

typedef struct {
    Terminal *terminal;
    const Theme *theme;
    const Model *model;
    ScreenWishes wishes;
    Session *session;
    Live *live;
    App *app;
    Canvas canvas;
    MxofError *error;
} Screen;

/* So many learners take a noticeable moment to build. */
static void announce(const Screen *screen)
{
    Canvas canvas = {0};
    terminal_prepare(screen->terminal, &canvas);
    Pen pen = pen_on(&canvas, (Rect){0, 0, canvas.width, canvas.height});
    draw_placeholder(&pen, "Building a learner for each task…");
    terminal_show(screen->terminal, &canvas, screen->theme);
    canvas_free(&canvas);
}

static void show(void *context)
{
    Screen *screen = context;
    const Model *model = screen->model;
    const ScreenWishes *wishes = &screen->wishes;
    Terminal *terminal = screen->terminal;
    if (model->scenario->task_count >= MANY_TASKS)
        announce(screen);
    screen->session = model->system ? session_resume(model->scenario, model->system, screen->error)
                                    : session_new(model->scenario, wishes->twinned, screen->error);
    const bool in_file = wishes->resumed && file_is_same(wishes->resumed, wishes->file.path);
    const LiveOptions options = {wishes->paused,
                                 wishes->jobs,
                                 terminal_wake_fd(terminal),
                                 wishes->file,
                                 in_file && model->system ? model->system->trial : 0,
                                 wishes->loader,
                                 false};
    screen->live = screen->session ? live_start(screen->session, options, screen->error) : NULL;
    if (!screen->live)
        return;

    App *app = screen->app = app_new(screen->live, screen->theme, overview_panels);
    app->inputs = wishes->inputs;
    app->resumed = wishes->resumed;
    if (strcmp(model->scenario->path, NEW_SCENARIO) == 0) {
        app->subject.task = model->scenario->task_count - 1;
        app_open(app, &sheet_page);
    }
    for (bool pending = false; !app->quit && !live_failed(screen->live);
         pending = take_input(app, terminal)) {
        terminal_prepare(terminal, &screen->canvas);
        app_fit(app, &screen->canvas);
        app_update(app);
        app_draw(app, &screen->canvas);
        if (app->repaint)
            terminal_repaint(terminal);
        app->repaint = false;
        terminal_show(terminal, &screen->canvas, &app->themes[app->theme]);
        terminal_wait(terminal, pending || app->quit ? 0 : patience(app));
    }
}

bool screen_watch(Terminal *terminal, const Theme *theme, const Model *model, ScreenWishes wishes,
                  Leaving *leaving, ExitNote *note, MxofError *error)
{
    Screen screen = {terminal, theme, model, wishes, .error = error};
    MxofError failure;
    const bool sound = must_try(show, &screen, &failure);
    const bool whole = sound && !(screen.live && live_failed(screen.live));
    *leaving = screen.app && whole && screen.app->snapshot->playback.finished ? screen.app->leaving
                                                                              : LEAVE_FOR_GOOD;
    if (screen.app && sound)
        app_free(screen.app);
    canvas_free(&screen.canvas);
    const bool ok = screen.live && live_stop(screen.live, sound ? NULL : &failure, note, error);
    if (!sound && !screen.live)
        *error = failure;
    /* Work that gave up halfway may have left pointers that cannot be freed. */
    if (whole)
        session_free(screen.session);
    return ok;
}
