#include "screen/tui/presenter.h"

#include "screen/tui/views.h"

/* On a smaller screen, a page that the user opens gets the room that the caption would take. */
enum { CAPTION_WITH_PAGES_HEIGHT = 34 };

static const TourStep *step_of(const App *app)
{
    return &app->snapshot->scenario->tour[app->snapshot->tour_step];
}

static void open_cf(App *app, const TourStep *step)
{
    const Pool *pool = &app->snapshot->pool;
    const SharedList *list = &pool->lists[app->subject.task];
    const int named = tour_step_cf(step, app->snapshot->scenario, &pool->store);
    if (named != NO_FRAGMENT || list->count)
        fragment_page_open(app, &pool->store,
                           named != NO_FRAGMENT ? named : list->entries[0].fragment);
}

/* The task's latest adoption from another source, of the CF that the step names if it does. */
static void open_transfer(App *app, const TourStep *step)
{
    const Journal *journal = &app->snapshot->journal;
    const int named = tour_step_cf(step, app->snapshot->scenario, &journal->store);
    const Transfer *best = NULL;
    int most = 0;
    for (const Transfer *each = journal->transfers;
         each < journal->transfers + journal->transfer_count; each++) {
        const int merit = 4 * (each->fate == FATE_ADOPTED) +
                          2 * (each->arrival.offer.source != each->target) + !each->own_work;
        if (each->target == app->subject.task && (!step->cf || each->fragment == named) &&
            merit >= most) {
            best = each;
            most = merit + 1;
        }
    }
    if (best)
        transfer_page_open(app, best);
}

static void open_view(App *app, const TourStep *step)
{
    static const View *const pages[] = {
        [OPEN_RULES] = &rules_page,     [OPEN_CHARTS] = &charts_page,
        [OPEN_NETWORK] = &network_page, [OPEN_CONFUSION] = &confusion_page,
        [OPEN_ASELM] = &aselm_page,     [OPEN_WHAT_IF] = &sheet_page};
    const int task = app->subject.task;
    app->subject.all_tasks = step->task == NO_TASK;
    switch (step->open) {
    case OPEN_NONE: break;
    case OPEN_ZOOM: app->zoomed = true; break;
    case OPEN_EVENTS:
        app->focus = PANEL_TRANSFERS;
        app->zoomed = true;
        break;
    case OPEN_TASK: task_page_open(app); break;
    case OPEN_CF: open_cf(app, step); break;
    case OPEN_TRANSFER: open_transfer(app, step); break;
    case OPEN_PAIR: pair_page_open(app, task ? 0 : app->snapshot->task_count - 1, task); break;
    case OPEN_EXPERIMENT: experiment_page_open_source(app, NO_TASK, task); break;
    case OPEN_TRIAL: trial_page_open(app); break;
    default: app_open(app, pages[step->open]);
    }
}

/* What the user has opened stays, unless the step has a view of its own. */
void presenter_follow(App *app)
{
    /* A prompt belongs to the page under it, which a step might close. */
    if (app->snapshot->playback.seeking >= 0 || app->snapshot->tour_step == app->followed_step ||
        app->prompt.submit)
        return;
    app->followed_step = app->snapshot->tour_step;
    app->hidden_step = -1;
    if (app->snapshot->tour_step < 0)
        return;
    const TourStep *step = step_of(app);
    if (step->choices.count)
        app->guess = 0;
    if (app->staged || step->open) {
        while (app->depth)
            app_close(app);
        app->zoomed = false;
    }
    app->staged = step->open != OPEN_NONE;
    if (app->depth || app->zoomed)
        return;
    if (step->task != NO_TASK)
        app->subject.task = step->task;
    if (step->highlight)
        app->focus = (PanelId)(step->highlight - 1);
    Pane *pane = app_active(app);
    if (step->highlight && pane->view->point)
        pane->view->point(app, pane, step);
    open_view(app, step);
}

/* The last question up to a step, or NULL. */
static const TourStep *presenter_question(const Scenario *scenario, int step)
{
    while (step >= 0 && !scenario->tour[step].choices.count)
        step--;
    return step < 0 ? NULL : &scenario->tour[step];
}

static bool caption_shows(const App *app)
{
    return app->snapshot->tour_step >= 0 && app->snapshot->tour_step != app->hidden_step &&
           ((!app->depth && !app->zoomed) || (app->staged && app->depth <= 1) ||
            app->display.height >= CAPTION_WITH_PAGES_HEIGHT);
}

static void add_choices(Text *out, const App *app)
{
    const WordList *choices = &step_of(app)->choices;
    for (int i = 0; i < choices->count; i++)
        text_printf(out, i + 1 == app->guess ? "%s▸%d◂ %s" : "%s[%d] %s", i ? "   " : "", i + 1,
                    choices->words[i]);
}

int presenter_lines(const App *app)
{
    if (!caption_shows(app))
        return 0;
    Text choices = {0};
    add_choices(&choices, app);
    const int lines =
        wrapped_height(text_string(&app->snapshot->caption), app->display.width - 4) +
        (choices.length ? wrapped_height(text_string(&choices), app->display.width - 4) : 0);
    text_free(&choices);
    return lines;
}

static void draw_answer_to_question(const App *app, Pen *pen)
{
    const TourStep *question =
        presenter_question(app->snapshot->scenario, app->snapshot->tour_step);
    if (!step_of(app)->reveal || !question || !question->answer)
        return;
    const bool right = app->guess == question->answer;
    pen_printf(pen, bold(!app->guess || right ? ROLE_GOOD : ROLE_BAD), " %s: ",
               !app->guess ? "The answer"
               : right     ? "✓ You were right"
                           : "× No, the answer is");
    pen_cut(pen, bold(ROLE_TEXT), question->choices.words[question->answer - 1], pen_room(pen) - 3);
    pen_char(pen, plain(ROLE_TEXT), ' ');
}

static bool is_over(const Snapshot *snapshot)
{
    return snapshot_finished(snapshot) && snapshot->tour_step + 1 == snapshot->scenario->tour_count;
}

static const char *advice(const App *app)
{
    const Snapshot *snapshot = app->snapshot;
    if (is_over(snapshot))
        return " PgDn next lesson, m menu, Esc hides ";
    if (step_of(app)->choices.count && !app->guess)
        return " press a number, and then Space ";
    return !snapshot_running(snapshot) ? " Space goes on, PgUp back " : " PgDn hurries, Esc hides ";
}

void presenter_draw(const App *app, Canvas *canvas)
{
    const Snapshot *snapshot = app->snapshot;
    const Rect rect = app->layout.caption;
    Pen pen = pen_on(canvas, rect);
    pen_frame(&pen, (Rect){0, 0, rect.width, rect.height}, plain(ROLE_WARNING), false);
    pen_move(&pen, 2, 0);
    pen_printf(&pen, bold(ROLE_WARNING), " Tour %d/%d ", snapshot->tour_step + 1,
               snapshot->scenario->tour_count);
    if (snapshot->altered)
        pen_text(&pen, plain(ROLE_BAD), " written for another seed or settings ");
    else
        draw_answer_to_question(app, &pen);
    pen.y = rect.height - 1;
    pen_right(&pen, plain(ROLE_WARNING), advice(app), rect.width - 2);
    pen = pen_on(canvas, rect_inset(rect, 2, 1));
    pen_wrap(&pen, plain(ROLE_TEXT), text_string(&snapshot->caption));
    Text choices = {0};
    add_choices(&choices, app);
    pen_wrap(&pen, bold(ROLE_ACCENT), text_string(&choices));
    text_free(&choices);
}

bool presenter_press(App *app, uint32_t key)
{
    if (!caption_shows(app))
        return false;
    if (key == PRESS_PAGE_DOWN && is_over(app->snapshot))
        app_leave(app, LEAVE_FOR_NEXT);
    else if (key == PRESS_PAGE_DOWN || key == PRESS_PAGE_UP)
        app_order(app, ORDER_TURN_PAGE, key == PRESS_PAGE_UP ? -1 : 1);
    else if (key >= '1' && key < '1' + (uint32_t)step_of(app)->choices.count)
        app->guess = (int)(key - '0');
    else
        return false;
    return true;
}
