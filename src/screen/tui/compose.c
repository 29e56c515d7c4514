/* Puts a frame together: the bars, the caption, and each view inside its border. */
#include "screen/tui/bars.h"
#include "screen/tui/presenter.h"
#include "screen/tui/saving.h"
#include "screen/tui/widgets.h"

/* Returns the size of its page. */
static Rect draw_content(const App *app, const Pane *pane, Canvas *canvas)
{
    Pen pen = pen_on(canvas, pane->inner);
    pen.left -= pane->scroll_x;
    pen.top -= pane->scroll_y;
    pane->view->draw(app, pane, &pen);
    return (Rect){0, 0, pen.right, pen.bottom};
}

static void draw_scroll_marks(Pen *border, const Pane *pane, Rect page)
{
    draw_scrollbar(border, pane, pane->scroll_y, pane->inner.height, page.height);
    pen_move(border, 2, border->height - 1);
    if (page.width > pane->inner.width)
        pen_printf(border, plain(ROLE_ACCENT), " %s more %s ", pane->scroll_x > 0 ? "◂" : " ",
                   pane->scroll_x + pane->inner.width < page.width ? "▸" : " ");
}

/* `number` is 0 for a page. */
static void draw_pane(const App *app, const Pane *pane, Canvas *canvas, int number,
                      bool highlighted)
{
    if (pane->frame.width == 0)
        return;
    const Role role = highlighted ? ROLE_WARNING : pane->active ? ROLE_ACCENT : ROLE_BORDER;
    Pen pen = pen_on(canvas, pane->frame);
    pen_frame(&pen, (Rect){0, 0, pen.width, pen.height}, plain(role), highlighted);
    const Style style = pane->active ? reversed_if(bold(role), true) : bold(ROLE_TEXT);
    pen_move(&pen, 2, 0);
    if (number)
        pen_printf(&pen, pane->active ? style : bold(ROLE_ACCENT), " %d", number);
    pen_printf(&pen, style, " %s ", pane->view->title);
    const Rect page = draw_content(app, pane, canvas);
    if (pane->view->scrolls)
        draw_scroll_marks(&pen, pane, page);
}

static void draw_views(const App *app, Canvas *canvas)
{
    const Snapshot *snapshot = app->snapshot;
    const bool captioned = app->layout.caption.width > 0;
    const int highlight = captioned ? snapshot->scenario->tour[snapshot->tour_step].highlight : 0;
    header_draw(app, canvas);
    timeline_draw(app, canvas);
    if (app->depth)
        draw_pane(app, &app->pages[app->depth - 1], canvas, 0, false);
    for (int i = 0; i < PANELS; i++)
        draw_pane(app, &app->panels[i], canvas, i + 1, highlight == i + 1);
    if (captioned)
        presenter_draw(app, canvas);
    footer_draw(app, canvas);
    if (app->prompt.submit && !app->prompt.in_place)
        prompt_draw(&app->prompt, canvas);
}

void app_draw(const App *app, Canvas *canvas)
{
    if (app->layout.fits)
        draw_views(app, canvas);
    if (app->question)
        question_draw(app, canvas);
    else if (!app->layout.fits)
        draw_too_small(canvas);
}

static Canvas blank_canvas(const App *app)
{
    Canvas canvas = app->display;
    canvas_reset(&canvas, canvas.width, canvas.height);
    return canvas;
}

Canvas app_picture(const App *app)
{
    Canvas canvas = blank_canvas(app);
    app_draw(app, &canvas);
    return canvas;
}

Rect app_page_size(const App *app, const Pane *pane)
{
    Canvas canvas = blank_canvas(app);
    const Rect page = draw_content(app, pane, &canvas);
    canvas_free(&canvas);
    return page;
}
