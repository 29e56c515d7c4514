#include "tui/screen.h"

#include "base/clock.h"
#include "tui/app.h"

/* A flood of input is answered with a frame at least this often. */
#define BURST_SECONDS 0.02

enum { ANIMATION_MS = 40 };

static void draw(App *app, Terminal *terminal)
{
    app_refresh(app);
    terminal_prepare(terminal, &app->canvas);
    app_draw(app);
}

/* Returns whether more input may be waiting. */
static bool take_input(App *app, Terminal *terminal)
{
    const double until = clock_now() + BURST_SECONDS;
    for (bool first = true; !app->quit && clock_now() < until; first = false) {
        const Input input = terminal_read(terminal);
        if (input.kind == INPUT_NONE)
            return false;
        /* Drawing settles selections, so each input acts on what the last one would have shown. */
        if (!first && !app->prompt.submit)
            draw(app, terminal);
        app_input(app, input);
    }
    return true;
}

/* The milliseconds until the frame changes by itself, or -1. */
static int patience(const App *app)
{
    const double toast_left = app->toast_until - clock_now();
    if (app->animating)
        return ANIMATION_MS;
    return toast_left > -BURST_SECONDS ? max_int(0, (int)(1000 * toast_left)) + ANIMATION_MS : -1;
}

bool screen_watch(Terminal *terminal, const Theme *theme, const Model *model, ScreenWishes wishes,
                  MxofError *error)
{
    Session *session = model->system ? session_resume(model->system, error)
                                     : session_new(model->scenario, wishes.twinned, error);
    Live *live =
        session ? live_start(session, wishes.paused, wishes.jobs, terminal_wake_fd(terminal), error)
                : NULL;
    if (!live)
        return false;
    App *app = app_new(live, theme);
    for (bool pending = false; !app->quit; pending = take_input(app, terminal)) {
        draw(app, terminal);
        if (app->repaint)
            terminal_repaint(terminal);
        app->repaint = false;
        terminal_show(terminal, &app->canvas, &app->themes[app->theme]);
        terminal_wait(terminal, pending ? 0 : patience(app));
    }
    app_free(app);
    session = live_stop(live);
    const bool ok = !wishes.save || session_save_present(session, wishes.save, error);
    session_free(session);
    return ok;
}
