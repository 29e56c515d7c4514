/* Puts a frame together: the bars, the caption, and each view inside its border. */
#include <stdio.h>

#include "screen/tui/bars.h"
#include "screen/tui/presenter.h"
#include "screen/tui/saving.h"
#include "screen/tui/story.h"
#include "screen/tui/widgets.h"

static void draw_scroll_marks(App *app, const Pane *pane, Rect inner)
{
    Pen pen = pen_on(&app->canvas, pane->frame);
    if (pane->page_height > inner.height)
        draw_scrollbar(app, pane, pane->scroll_y, inner.height, pane->page_height);
    pen_move(&pen, 2, pen.height - 1);
    if (pane->page_width > inner.width)
        pen_printf(&pen, plain(ROLE_ACCENT), " %s more %s ", pane->scroll_x > 0 ? "◂" : " ",
                   pane->scroll_x + inner.width < pane->page_width ? "▸" : " ");
}

static void draw_content(App *app, Pane *pane)
{
    const Rect inner = rect_inset(pane->frame, pane->view->scrolls ? 2 : 1, 1);
    pane->scroll_x = clamp_int(pane->scroll_x, 0, pane->page_width - inner.width);
    pane->scroll_y = clamp_int(pane->scroll_y, 0, pane->page_height - inner.height);
    Pen pen = pen_on(&app->canvas, inner);
    pen.left -= pane->scroll_x;
    pen.top -= pane->scroll_y;
    pane->view->draw(app, pane, &pen);
    if (!pane->view->scrolls)
        return;
    pane->page_width = pen.right;
    pane->page_height = pen.bottom;
    draw_scroll_marks(app, pane, inner);
}

/* `number` is 0 for a page. */
static void draw_pane(App *app, Pane *pane, Rect frame, int number, bool highlighted)
{
    pane->frame = frame;
    if (frame.width == 0)
        return;
    const bool active = app_is_active(app, pane);
    const Role role = highlighted ? ROLE_WARNING : active ? ROLE_ACCENT : ROLE_BORDER;
    Pen pen = pen_on(&app->canvas, frame);
    pen_frame(&pen, (Rect){0, 0, frame.width, frame.height}, plain(role), highlighted);
    const Style style = active ? reversed_if(bold(role), true) : bold(ROLE_TEXT);
    pen_move(&pen, 2, 0);
    if (number)
        pen_printf(&pen, active ? style : bold(ROLE_ACCENT), " %d", number);
    pen_printf(&pen, style, " %s ", pane->view->title);
    draw_content(app, pane);
}

static void ask_for_books(App *app, const Layout *layout)
{
    uint64_t books = app->snapshot->setup.shared_readout ? UINT64_MAX : 0;
    for (int i = 0; i < (app->depth ? 1 : PANELS); i++) {
        const Pane *pane = app->depth ? app_active(app) : &app->panels[i];
        if (pane->view->books && (app->depth || layout->panels[i].width))
            books |= pane->view->books(app, pane);
    }
    if (books != app->books)
        live_order(app->live, (Order){.kind = ORDER_BOOKS, .books = books});
    app->waiting |= books != app->books;
    app->books = books;
}

/* Until the first read-out is fitted, the views show the snapshot's own figures, by the vote. */
static void adopt_readout(App *app)
{
    Snapshot *snapshot = app->snapshot;
    const ReadoutFinding *fitted = app->readout =
        snapshot->setup.shared_readout ? finder_ask(&app->finders[FINDING_READOUT], snapshot, 0)
                                       : NULL;
    if (!fitted)
        return;
    snapshot->training = fitted->training;
    snapshot->held_out = fitted->held_out;
    Series *series = &snapshot->series;
    for (const PastFit *fit = fitted->fits; fit < fitted->fits + fitted->fit_count; fit++)
        for (int point = min_int(fit->trial / series->stride, series->count - 1);
             point < series->count; point++)
            for (int i = 0; i < snapshot->task_count * (fitted->twin.rows ? 2 : 1); i++)
                series->tasks[i % snapshot->task_count]
                    .values[i / snapshot->task_count][METRIC_HELD_OUT][point] =
                    fit->accuracies[i / snapshot->task_count][i % snapshot->task_count];
}

/* It may replace the findings that this frame was drawn from. */
static void work_on_findings(App *app)
{
    for (FindingId id = 0; id < FINDING_KINDS; id++) {
        const bool moved =
            finder_work(&app->finders[id], id, app->snapshot, live_wake_fd(app->live));
        app->animating |= moved;
        app->waiting |= moved || app->finders[id].moment;
    }
    app->readout = NULL;
}

void app_draw(App *app)
{
    presenter_follow(app);
    const Snapshot *snapshot = app->snapshot;
    Canvas *canvas = &app->canvas;
    const bool single = app->depth || app->zoomed;
    const int caption_lines = presenter_lines(app);
    const bool captioned = caption_lines > 0;
    const Layout layout =
        layout_of((LayoutWishes){canvas->width, canvas->height, snapshot->task_count, caption_lines,
                                 app->focus, single, snapshot->journal.serials > 0,
                                 snapshot->setup.split == NULL, story_has_auditions(snapshot)});
    adopt_readout(app);
    app->hotspot_count = 0;
    app->animating = app->waiting = false;
    app->timeline = (Rect){0};
    if (!layout.fits) {
        if (app->question)
            question_draw(app);
        else
            draw_too_small(canvas);
        return;
    }
    header_draw(app, layout.header);
    timeline_draw(app, layout.timeline);
    const int highlight = captioned ? snapshot->scenario->tour[snapshot->tour_step].highlight : 0;
    if (app->depth)
        draw_pane(app, app_active(app), layout.body, 0, false);
    for (int i = 0; !app->depth && i < PANELS; i++)
        draw_pane(app, &app->panels[i], layout.panels[i], i + 1, highlight == i + 1);
    if (captioned)
        presenter_draw(app, layout.caption);
    footer_draw(app, layout.footer);
    if (app->prompt.submit)
        prompt_draw(&app->prompt, canvas);
    if (app->question)
        question_draw(app);
    ask_for_books(app, &layout);
    work_on_findings(app);
}
