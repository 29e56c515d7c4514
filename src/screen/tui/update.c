/* All that changes without an input: a new snapshot, findings, the layout and the views. */
#include "base/clock.h"
#include "learner/multitask/extensions/plateau.h"
#include "screen/tui/panels/sites.h"
#include "screen/tui/presenter.h"
#include "screen/tui/story.h"
#include "screen/tui/views.h"

static void take_notices(App *app, const Snapshot *fresh)
{
    const Snapshot *old = app->snapshot;
    app->quit |= fresh->playback.finished;
    if (fresh->playback.notices != (old ? old->playback.notices : 0) &&
        (!app->question || fresh->playback.question)) {
        app->question = fresh->playback.question;
        app_tell(app, "%s", fresh->playback.notice);
        app->toast_is_error = fresh->playback.notice_is_error;
    }
    if (fresh->still_improving && snapshot_finished(fresh) && old && !snapshot_finished(old) &&
        !app->question && !fresh->scenario->tour_count)
        app_tell(app, "Note: " PLATEAU_ADVICE ".", plateau_advised_trials(fresh->trial));
    if (old && fresh->trial == 0 && fresh->run != old->run)
        app->followed_step = -1;
}

/* A restart or a change in the past may have taken tasks away. */
static void settle_subject(App *app)
{
    const Snapshot *snapshot = app->snapshot;
    Subject *subject = &app->subject;
    subject->task = min_int(subject->task, snapshot->task_count - 1);
    subject->partner = subject->partner < snapshot->task_count ? subject->partner : NO_TASK;
    if (subject->task != app->lead)
        app->lead = NO_TASK;
    else if (!app->depth && !snapshot->scenario->tour_count && story_is_plain(snapshot))
        subject->task = app->lead = story_lead(snapshot);
}

/* The tasks and their inputs may all be new, which only the sheet is ready for. */
static void begin_take(App *app)
{
    const Pane sheet = *app_active(app);
    const bool on_sheet = sheet.view == &sheet_page;
    for (app->depth -= on_sheet; app->depth;)
        app_close(app);
    if (on_sheet)
        app->pages[app->depth++] = sheet;
    else
        prompt_close(&app->prompt);
    app->subject.cf = NO_FRAGMENT;
    if (app->owned->present == 0)
        return;
    snapshot_free(app->ghost);
    app->ghost = app->owned;
    app->owned = NULL;
}

static void take_snapshot(App *app)
{
    Snapshot *fresh = live_take(app->live);
    if (!fresh)
        return;
    take_notices(app, fresh);
    if (app->owned && fresh->takes != app->owned->takes)
        begin_take(app);
    snapshot_free(app->owned);
    app->snapshot = app->owned = fresh;
    app->snapshots++;
    app->pausing = false;
    settle_subject(app);
}

static void take_findings(App *app)
{
    for (FindingId id = 0; id < FINDING_KINDS; id++)
        finder_collect(&app->finders[id]);
    app->waiting |= other_seeds_follow(&app->seeds, app->snapshot, live_wake_fd(app->live));
    app->readout = finder_latest(&app->finders[FINDING_READOUT], app->snapshot, 0);
    shown_program_follow(&app->shown, app->snapshot, &app->finders[FINDING_ANSWER]);
}

static void update_pane(App *app, Pane *pane, Rect frame)
{
    pane->frame = frame;
    pane->inner = rect_inset(frame, pane->view->scrolls ? 2 : 1, 1);
    pane->active = pane == app_active(app);
    if (frame.width && pane->view->update)
        pane->view->update(app, pane);
    if (frame.width == 0 || (pane->scroll_x == 0 && pane->scroll_y == 0))
        return;
    const Rect page = app_page_size(app, pane);
    pane->scroll_x = clamp_int(pane->scroll_x, 0, page.width - pane->inner.width);
    pane->scroll_y = clamp_int(pane->scroll_y, 0, page.height - pane->inner.height);
}

static void update_views(App *app)
{
    const Snapshot *snapshot = app->snapshot;
    app->layout = layout_of((LayoutWishes){
        app->display.width, app->display.height, snapshot->task_count, presenter_lines(app),
        app->focus, app->depth || app->zoomed, snapshot->journal.serials > 0,
        snapshot->setup.split == NULL, story_is_plain(snapshot)});
    app->panels[PANEL_TRANSFERS].view =
        sites_answer_without_rules(app) ? &sites_view : &transfers_panel;
    for (int i = 0; i < PANELS; i++)
        update_pane(app, &app->panels[i], app->depth ? (Rect){0} : app->layout.panels[i]);
    if (app->depth)
        update_pane(app, app_active(app), app->layout.body);
}

static void ask_for_what_is_wanted(App *app)
{
    if (app->snapshot->setup.shared_readout) {
        app->wanted_books = task_set_below(MAX_TASKS);
        task_set_add(&app->finders[FINDING_READOUT].wanted, 0);
    }
    if (!task_set_equal(app->wanted_books, app->books))
        live_order(app->live, (Order){.kind = ORDER_BOOKS, .books = app->wanted_books});
    app->waiting |= !task_set_equal(app->wanted_books, app->books);
    app->books = app->wanted_books;
    app->wanted_books = (TaskSet){{0}};
    for (FindingId id = 0; id < FINDING_KINDS; id++) {
        finder_work(&app->finders[id], id, app->snapshot, live_wake_fd(app->live));
        app->waiting |= app->finders[id].moment != NULL;
    }
}

void app_fit(App *app, const Canvas *canvas)
{
    app->display = *canvas;
    app->display.cells = NULL;
}

void app_update(App *app)
{
    app->animating = app->waiting = false;
    if (clock_now() >= app->toast_until)
        app->toast_until = 0;
    take_snapshot(app);
    take_findings(app);
    if (app->display.width == 0)
        return;
    presenter_follow(app);
    update_views(app);
    app->shown.answered = app->finders[FINDING_ANSWER].wanted;
    shown_program_follow(&app->shown, app->snapshot, &app->finders[FINDING_ANSWER]);
    ask_for_what_is_wanted(app);
}
