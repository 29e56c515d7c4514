#include "tui/layout.h"

enum {
    FULL_WIDTH = 80,
    FULL_BODY = 14,
    TWO_PANEL_BODY = 14,
    TIMELINE_HEIGHT = 27,
    SIDE_BY_SIDE_WIDTH = 190,
    FRAME = 2,
    MOST_SPARE_ROWS = 3
};

static Rect cut_top(Rect *rect, int height)
{
    const Rect top = {rect->x, rect->y, rect->width, height};
    rect->y += height;
    rect->height -= height;
    return top;
}

static Rect cut_bottom(Rect *rect, int height)
{
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

static Rect cut_right(Rect *rect, int width)
{
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

/* Every task gets the same rows, so a height that would leave many over moves to a better fit. */
static int top_height_for(int body_height, int tasks)
{
    const int trim = FRAME + 2;
    const int most = min_int(body_height * 11 / 20, body_height - 9);
    const int height = min_int(max_int(body_height * 41 / 100, tasks + trim), most);
    const int spare = height > tasks + trim ? (height - trim) % tasks : 0;
    if (spare <= MOST_SPARE_ROWS)
        return height;
    return height - spare + (2 * spare > tasks && height - spare + tasks <= most ? tasks : 0);
}

static void place_four(Layout *layout, int tasks)
{
    Rect rest = layout->body;
    const int heat_width =
        clamp_int(max_int(14 + 5 * tasks, rest.width * (tasks == 1 ? 20 : 33) / 100), 32,
                  rest.width * 9 / 20);
    layout->panels[PANEL_ACCURACY] = cut_top(&rest, top_height_for(rest.height, tasks));
    layout->panels[PANEL_RELATEDNESS] = cut_right(&layout->panels[PANEL_ACCURACY], heat_width);
    layout->panels[PANEL_TRANSFERS] =
        rest.width >= SIDE_BY_SIDE_WIDTH
            ? cut_right(&rest, max_int(heat_width, 78))
            : cut_bottom(&rest, clamp_int(rest.height * 2 / 5, 4, tasks == 1 ? 4 : 12));
    layout->panels[PANEL_LISTS] = rest;
}

static void place_panels(Layout *layout, LayoutWishes wishes)
{
    Rect rest = layout->body;
    if (!wishes.single && rest.width >= FULL_WIDTH && rest.height >= FULL_BODY &&
        wishes.height >= 24) {
        place_four(layout, wishes.tasks);
        const Rect shared = layout->panels[PANEL_LISTS];
        layout->panels[PANEL_LISTS] = (Rect){0};
        layout->panels[wishes.focus > PANEL_TRANSFERS ? wishes.focus % PANELS : PANEL_LISTS] =
            shared;
    } else if (!wishes.single && rest.height >= TWO_PANEL_BODY) {
        layout->panels[PANEL_ACCURACY] =
            cut_top(&rest, clamp_int(2 * wishes.tasks + FRAME + 1, 5, rest.height / 2));
        layout->panels[wishes.focus == PANEL_ACCURACY ? PANEL_LISTS : wishes.focus] = rest;
    } else {
        layout->panels[wishes.focus] = rest;
    }
}

Layout layout_of(LayoutWishes wishes)
{
    Layout layout = {.fits = wishes.width >= LEAST_WIDTH && wishes.height >= LEAST_HEIGHT};
    if (!layout.fits)
        return layout;
    layout.body = (Rect){0, 0, wishes.width, wishes.height};
    layout.header = cut_top(&layout.body, 1);
    layout.footer = cut_bottom(&layout.body, 1);
    if (wishes.height >= TIMELINE_HEIGHT)
        layout.timeline = cut_top(&layout.body, 1);
    const int caption_height = min_int(wishes.caption_lines + FRAME, layout.body.height - 3);
    if (wishes.caption_lines > 0)
        layout.caption = cut_bottom(&layout.body, caption_height);
    place_panels(&layout, wishes);
    return layout;
}
