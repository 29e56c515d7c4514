/* Puts a frame together: the bars, the caption, and each view inside its border. */
#include <stdio.h>

#include "tui/bars.h"
#include "tui/saving.h"
#include "tui/widgets.h"

/* On a smaller screen, pages get the room that the caption would take. */
enum { CAPTION_WITH_PAGES_HEIGHT = 34 };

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

static void draw_caption(App *app, Rect rect)
{
    const Snapshot *snapshot = app->snapshot;
    Pen pen = pen_on(&app->canvas, rect);
    pen_frame(&pen, (Rect){0, 0, rect.width, rect.height}, plain(ROLE_WARNING), false);
    pen_move(&pen, 2, 0);
    pen_printf(&pen, bold(ROLE_WARNING), " Tour %d/%d ", snapshot->tour_step + 1,
               snapshot->scenario->tour_count);
    if (snapshot->altered)
        pen_text(&pen, plain(ROLE_BAD), " written for another seed or settings ");
    const bool more =
        !snapshot_finished(snapshot) || snapshot->tour_step + 1 < snapshot->scenario->tour_count;
    pen.y = rect.height - 1;
    pen_right(&pen, plain(ROLE_WARNING),
              (snapshot->playback.paused || snapshot_finished(snapshot)) && more ? " Space goes on "
                                                                                 : " Esc hides ",
              rect.width - 2);
    pen = pen_on(&app->canvas, rect_inset(rect, 2, 1));
    pen_wrap(&pen, plain(ROLE_TEXT), text_string(&snapshot->caption));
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
    app->books = books;
}

/* Until the first read-out is fitted, the views show the snapshot's own figures, by Eq. 5. */
static void adopt_verdicts(App *app)
{
    const Verdicts *verdicts = readout_watch_latest(&app->readouts, app->snapshot);
    if (!verdicts)
        return;
    app->snapshot->training = verdicts->training;
    app->snapshot->held_out = verdicts->held_out;
}

void app_draw(App *app)
{
    const Snapshot *snapshot = app->snapshot;
    Canvas *canvas = &app->canvas;
    const bool single = app->depth || app->zoomed;
    const bool captioned = snapshot->tour_step >= 0 && snapshot->tour_step != app->hidden_step &&
                           (!single || canvas->height >= CAPTION_WITH_PAGES_HEIGHT);
    const int caption_lines =
        captioned ? wrapped_height(text_string(&snapshot->caption), canvas->width - 4) : 0;
    const Layout layout = layout_of((LayoutWishes){
        canvas->width, canvas->height, snapshot->task_count, caption_lines, app->focus, single,
        snapshot->journal.serials > 0, snapshot->setup.split == NULL});
    adopt_verdicts(app);
    app->hotspot_count = 0;
    app->animating = false;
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
        draw_caption(app, layout.caption);
    footer_draw(app, layout.footer);
    if (app->prompt.submit)
        prompt_draw(&app->prompt, canvas);
    if (app->question)
        question_draw(app);
    ask_for_books(app, &layout);
    app->animating |= readout_watch_work(&app->readouts, snapshot, live_wake_fd(app->live));
    app->animating |= analyst_work(&app->analyst, snapshot, live_wake_fd(app->live));
}
