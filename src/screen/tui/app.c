/* The App's life, its pages and its subject. */
#include "screen/tui/app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/must.h"
#include "scenario/shipped.h"
#include "screen/tui/theme_file.h"

#define TOAST_SECONDS 5.0

static Pane pane_new(const View *view)
{
    return (Pane){.view = view, .state = must_alloc(1, max_int(1, (int)view->state_size))};
}

static void pane_free(Pane *pane)
{
    if (pane->view->close)
        pane->view->close(pane);
    free(pane->state);
    pane->state = NULL;
}

static void gather_themes(App *app, const Theme *first)
{
    app->themes[app->theme_count++] = *first;
    for (const ShippedFile *file = shipped_themes; file->name && app->theme_count < MAX_THEMES;
         file++) {
        MxofError error;
        if (strcmp(file->name, first->name) != 0 &&
            theme_parse(&app->themes[app->theme_count], file->name, file->content, &error))
            app->theme_count++;
    }
}

App *app_new(Live *live, const Theme *theme, const View *const panels[PANELS])
{
    App *app = must_alloc(1, sizeof *app);
    app->live = live;
    app->hidden_step = app->followed_step = -1;
    app->subject = (Subject){.partner = NO_TASK, .all_tasks = true, .cf = NO_FRAGMENT};
    for (int i = 0; i < PANELS; i++)
        app->panels[i] = pane_new(panels[i]);
    gather_themes(app, theme);
    must(store_init(&app->subject.store, MAX_ATTRIBUTES));
    app_update(app);
    if (*app->snapshot->scenario->notices)
        app_tell(app, "There are notes on how the data was read: ? shows them.");
    return app;
}

void app_free(App *app)
{
    while (app->depth)
        app_close(app);
    for (int i = 0; i < PANELS; i++)
        pane_free(&app->panels[i]);
    for (int id = 0; id < FINDING_KINDS; id++)
        finder_free(&app->finders[id]);
    other_seeds_free(&app->seeds);
    shown_program_free(&app->shown);
    snapshot_free(app->owned);
    snapshot_free(app->ghost);
    store_free(&app->subject.store);
    prompt_close(&app->prompt);
    text_free(&app->risky_text);
    free(app);
}

void app_tell(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->toast, sizeof app->toast, format, arguments);
    va_end(arguments);
    app->toast_is_error = false;
    app->toast_until = clock_now() + TOAST_SECONDS;
}

void app_close(App *app)
{
    pane_free(&app->pages[--app->depth]);
}

void *app_open(App *app, const View *view)
{
    for (int i = 0; i < app->depth; i++)
        while (app->depth > i && (app->pages[i].view == view || app->depth == MAX_PAGES))
            app_close(app);
    app->pages[app->depth] = pane_new(view);
    return app->pages[app->depth++].state;
}

Literal app_answer_shown(const App *app, int task, const FragmentStore **store)
{
    const AnswerFinding *finding = app_answer(app, task);
    const Program *program = task_set_has(app->shown.answered, task) ? app->shown.program : NULL;
    if (!finding)
        return NO_LITERAL;
    *store = program ? &program->store : &finding->answer.store;
    const Literal literal =
        program ? program->tasks[task].literal : finding->answer.formula.literal;
    return literal_is_constant(literal) ? NO_LITERAL : literal;
}

void app_choose_cf(App *app, const FragmentStore *store, int fragment)
{
    store_clear(&app->subject.store);
    app->subject.cf = store_import(&app->subject.store, store, fragment);
    must(app->subject.cf != NO_FRAGMENT);
    app->subject.shown = fragment_readable(&app->subject.store, app->subject.cf);
}

void app_cycle_task(App *app, int step)
{
    const int tasks = app->snapshot->task_count;
    app->subject.task = (app->subject.task + step + tasks) % tasks;
}

void app_order_risky(App *app, Order order)
{
    text_clear(&app->risky_text);
    text_add(&app->risky_text, order.text ? order.text : "");
    app->risky = order;
    app->risky.text = order.text ? text_string(&app->risky_text) : NULL;
    live_order(app->live, order);
}
