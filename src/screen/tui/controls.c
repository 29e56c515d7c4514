/* What keys and clicks do, when the active view has no use for them. */
#include "screen/draw/chart.h"
#include "screen/tui/presenter.h"
#include "screen/tui/saving.h"
#include "screen/tui/views.h"

enum { SKIPS_PER_RUN = 40, WHEEL_LINES = 3, SIDEWAYS_COLUMNS = 8 };

#define PAGE_VIEW(action, name, key, help) [action] = &name##_page,

#define PANEL_VIEW(id, name) &name##_panel,
const View *const overview_panels[PANELS] = {PANEL_LIST(PANEL_VIEW)};

static bool scroll(const App *app, Pane *pane, Action action)
{
    const int page = max_int(1, pane->frame.height - 3);
    switch (action) {
    case ACTION_UP: pane->scroll_y--; break;
    case ACTION_DOWN: pane->scroll_y++; break;
    case ACTION_LEFT: pane->scroll_x -= SIDEWAYS_COLUMNS; break;
    case ACTION_RIGHT: pane->scroll_x += SIDEWAYS_COLUMNS; break;
    case ACTION_PAGE_UP: pane->scroll_y -= page; break;
    case ACTION_PAGE_DOWN: pane->scroll_y += page; break;
    case ACTION_FIRST: pane->scroll_x = pane->scroll_y = 0; break;
    case ACTION_LAST: pane->scroll_y = app_page_size(app, pane).height; break;
    default: return false;
    }
    return true;
}

/* A view that does not show has not been updated. */
static bool offer(App *app, Pane *pane, Action action)
{
    if (pane->frame.width == 0)
        return false;
    return (pane->view->act && pane->view->act(app, pane, action)) ||
           (pane->view->scrolls && scroll(app, pane, action));
}

static bool control_run(App *app, Action action)
{
    const Snapshot *snapshot = app->snapshot;
    const int skip = round_up(
        (int)chart_round_step(max_int(snapshot_horizon(snapshot), SKIPS_PER_RUN), SKIPS_PER_RUN),
        snapshot->epoch);
    switch (action) {
    case ACTION_PAUSE:
        app_order(app, ORDER_TOGGLE_PAUSE, 0);
        /* With many tasks the worker may be slow to say so. */
        app->pausing = true;
        break;
    case ACTION_STEP: app_order(app, ORDER_STEP, 0); break;
    case ACTION_FASTER: app_order(app, ORDER_FASTER, 0); break;
    case ACTION_SLOWER: app_order(app, ORDER_SLOWER, 0); break;
    case ACTION_RESTART:
    case ACTION_RESEED:
        app_order_risky(
            app, (Order){.kind = ORDER_RESTART,
                         .value = action == ACTION_RESEED,
                         .cell = {app_active(app)->view == &sheet_page ? EDIT_START : EDIT_NOTHING,
                                  app->subject.task, NULL}});
        break;
    case ACTION_UNDO: app_order_risky(app, (Order){.kind = ORDER_UNDO}); break;
    case ACTION_EARLIER: app_order(app, ORDER_SKIP, -skip); break;
    case ACTION_LATER: app_order(app, ORDER_SKIP, skip); break;
    case ACTION_PREVIOUS_EVENT: app_order(app, ORDER_JUMP, -1); break;
    case ACTION_NEXT_EVENT: app_order(app, ORDER_JUMP, 1); break;
    case ACTION_START: app_order(app, ORDER_SEEK, 0); break;
    case ACTION_PRESENT: app_order(app, ORDER_SEEK, MAX_TRIALS); break;
    case ACTION_AUTO_PAUSE: app_order(app, ORDER_CYCLE_AUTO_PAUSE, 0); break;

    default: return false;
    }
    return true;
}

static void toggle_page(App *app, const View *view)
{
    if (app_active(app)->view == view)
        app_close(app);
    else
        app_open(app, view);
}

static bool open_view(App *app, Action action)
{
    static const View *const pages[ACTIONS] = {PAGE_LIST(PAGE_VIEW)};
    if (pages[action]) {
        toggle_page(app, pages[action]);
        return true;
    }
    switch (action) {
    case ACTION_SAVE: saving_ask_for_name(app, SAVE_MOMENT); break;
    case ACTION_TRIAL: trial_page_open(app); break;
    case ACTION_EXPORT: export_page_open(app); break;
    case ACTION_HELP: help_page_toggle(app); break;
    default: return false;
    }
    return true;
}

static void focus_panel(App *app, int panel)
{
    while (app->depth)
        app_close(app);
    app->focus = (PanelId)((panel + PANELS) % PANELS);
}

static void go_back(App *app)
{
    if (app->snapshot->playback.seeking >= 0 && !app->depth)
        live_interrupt(app->live);
    else if (app->depth)
        app_close(app);
    else if (app->zoomed)
        app->zoomed = false;
    else
        app->hidden_step = app->hidden_step < 0 ? app->snapshot->tour_step : -1;
}

static void zoom(App *app)
{
    if (app->depth)
        app_close(app);
    else if (app->focus == PANEL_ACCURACY && !app->zoomed)
        app_open(app, &charts_page);
    else
        app->zoomed = !app->zoomed;
}

static void press(App *app, uint32_t key)
{
    const Action action = action_of_key(key);
    if (presenter_press(app, key) || action == ACTIONS || offer(app, app_active(app), action) ||
        control_run(app, action) || open_view(app, action))
        return;
    switch (action) {
    case ACTION_NEXT_PANEL: focus_panel(app, (int)app->focus + 1); break;
    case ACTION_PREVIOUS_PANEL: focus_panel(app, (int)app->focus - 1); break;
    case ACTION_PANEL: focus_panel(app, (int)key - '1'); break;
    case ACTION_BACK: go_back(app); break;
    case ACTION_ZOOM: zoom(app); break;
    case ACTION_SEARCH:
        app_open(app, &rules_page);
        app_update(app);
        offer(app, app_active(app), action);
        break;
    case ACTION_THEME:
        app->theme = (app->theme + 1) % app->theme_count;
        app_tell(app, "Theme: %s", app->themes[app->theme].name);
        break;
    case ACTION_REPAINT: app->repaint = true; break;
    case ACTION_MENU: app_leave(app, LEAVE_FOR_MENU); break;
    case ACTION_QUIT: app_leave(app, LEAVE_FOR_GOOD); break;
    default: break;
    }
}

/* The view under the pointer, which gets the focus; or NULL. */
static Pane *focus_at(App *app, int x, int y)
{
    for (int panel = 0; !app->depth && panel < PANELS; panel++)
        if (rect_contains(app->panels[panel].frame, x, y))
            app->focus = (PanelId)panel;
    return rect_contains(app_active(app)->frame, x, y) ? app_active(app) : NULL;
}

static void click(App *app, int x, int y)
{
    const Rect line = rect_inset(app->layout.timeline, 1, 0);
    if (rect_contains(line, x, y)) {
        const int64_t trial =
            (int64_t)(x - line.x) * snapshot_horizon(app->snapshot) / max_int(1, line.width - 1);
        app_order(app, ORDER_SEEK, round_up((int)trial, app->snapshot->epoch));
        return;
    }
    const Pane *before = app_active(app);
    Pane *pane = focus_at(app, x, y);
    if (!pane)
        return;
    Canvas picture = app_picture(app);
    const int item = canvas_cell(&picture, x, y)->item;
    canvas_free(&picture);
    if (item != NO_ITEM && pane->view->pick(app, pane, item) && pane == before)
        offer(app, pane, ACTION_INSPECT);
}

static void wheel(App *app, Input input)
{
    Pane *pane = focus_at(app, input.x, input.y);
    for (int i = 0; pane && i < (pane->view->scrolls ? WHEEL_LINES : 1); i++)
        offer(app, pane, input.kind == INPUT_WHEEL_UP ? ACTION_UP : ACTION_DOWN);
}

static void take_key(App *app, Input input)
{
    Pane *pane = app_active(app);
    if (app->question)
        question_press(app, input);
    else if (app->prompt.submit && !app->prompt.in_place)
        prompt_press(&app->prompt, input, app);
    else if (!(pane->view->press && pane->view->press(app, pane, input)) && !input.pasted)
        press(app, input.key);
}

void app_input(App *app, Input input)
{
    const bool typing = app->prompt.submit;
    if (input.kind == INPUT_KEY && input.key)
        app->toast_until = 0;
    if (input.kind == INPUT_QUIT)
        app->quit = true;
    else if (input.kind == INPUT_KEY && input.key)
        take_key(app, input);
    else if (app->prompt.submit || app->question)
        return;
    else if (input.kind == INPUT_CLICK)
        click(app, input.x, input.y);
    else if (input.kind == INPUT_WHEEL_UP || input.kind == INPUT_WHEEL_DOWN)
        wheel(app, input);
    /* Within a line no key depends on an update, so the one before the next frame will do. */
    if (!typing || !app->prompt.submit)
        app_update(app);
}
