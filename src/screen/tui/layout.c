#include "screen/tui/layout.h"

enum {
    FULL_WIDTH = 80,
    FULL_BODY = 14,
    TWO_PANEL_BODY = 14,
    TIMELINE_HEIGHT = 27,
    SIDE_BY_SIDE_WIDTH = 190,
    FRAME = 2,
    MOST_SPARE_ROWS = 3,
    RACE_HEIGHT = 8,
    ARROWS_WIDTH = 48,
    ANSWERS_HEIGHT = 10,
    ANSWERS_FROM_BODY = 32,
    ANSWERS_FROM_WIDTH = 110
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
    if (spare >= tasks - 2 && tasks > 2 && height < most)
        return height + tasks - 1 - spare;
    if (spare <= MOST_SPARE_ROWS)
        return height;
    return height - spare + (2 * spare > tasks && height - spare + tasks <= most ? tasks : 0);
}

/* A lone task has no relatedness. */
static void place_lone_task(Layout *layout, bool tutored)
{
    Rect rest = layout->body;
    const int height = rest.height >= ANSWERS_FROM_BODY ? 2 * ANSWERS_HEIGHT - FRAME
                                                        : min_int(ANSWERS_HEIGHT, rest.height - 5);
    layout->panels[PANEL_ACCURACY] = cut_top(&rest, height);
    layout->panels[PANEL_ANSWERS] = cut_right(&layout->panels[PANEL_ACCURACY], rest.width / 2);
    if (tutored && rest.height >= 8)
        layout->panels[PANEL_TRANSFERS] = cut_bottom(&rest, rest.height / 2);
    layout->panels[PANEL_LISTS] = rest;
}

static void place_many_tasks(Layout *layout, LayoutWishes wishes)
{
    Rect rest = layout->body;
    const int tasks = wishes.tasks;
    const bool answers = wishes.maps && rest.width >= ANSWERS_FROM_WIDTH &&
                         rest.height >= ANSWERS_FROM_BODY + max_int(0, tasks - 6);
    const int heat_width =
        clamp_int(max_int(14 + 5 * tasks, rest.width / 3), 32, rest.width * 9 / 20);
    const int top = top_height_for(rest.height - answers * ANSWERS_HEIGHT, tasks);
    const bool races = wishes.maps && tasks == 2 && rest.height >= 2 * RACE_HEIGHT + 1;
    layout->panels[PANEL_ACCURACY] = cut_top(&rest, races ? max_int(top, RACE_HEIGHT) : top);
    layout->panels[PANEL_RELATEDNESS] = cut_right(&layout->panels[PANEL_ACCURACY], heat_width);
    if (answers)
        layout->panels[PANEL_ANSWERS] = cut_bottom(&rest, ANSWERS_HEIGHT);
    layout->panels[PANEL_TRANSFERS] =
        rest.width >= SIDE_BY_SIDE_WIDTH ? cut_right(&rest, rest.width / 2)
                                         : cut_bottom(&rest, clamp_int(rest.height * 2 / 5, 4, 12));
    layout->panels[PANEL_LISTS] = rest;
}

static void place_story(Layout *layout, LayoutWishes wishes)
{
    Rect rest = layout->body;
    if (rest.width >= ANSWERS_FROM_WIDTH && rest.height >= ANSWERS_FROM_BODY + ANSWERS_HEIGHT)
        layout->panels[PANEL_ANSWERS] = cut_bottom(&rest, ANSWERS_HEIGHT);
    const int right =
        clamp_int(max_int(12 + 6 * wishes.tasks, rest.width * 2 / 5), 32, rest.width * 9 / 20);
    layout->panels[PANEL_ACCURACY] = cut_top(&rest, rest.height * 14 / 25);
    layout->panels[PANEL_RELATEDNESS] = cut_right(&layout->panels[PANEL_ACCURACY], right);
    layout->panels[PANEL_TRANSFERS] = cut_right(&rest, max_int(ARROWS_WIDTH, rest.width * 11 / 20));
    layout->panels[PANEL_LISTS] = rest;
}

static void place_panels(Layout *layout, LayoutWishes wishes)
{
    Rect rest = layout->body;
    if (!wishes.single && rest.width >= FULL_WIDTH && rest.height >= FULL_BODY &&
        wishes.height >= 24) {
        if (wishes.tasks == 1)
            place_lone_task(layout, wishes.tutored);
        else if (wishes.story)
            place_story(layout, wishes);
        else
            place_many_tasks(layout, wishes);
        if (layout->panels[wishes.focus].width == 0) {
            layout->panels[wishes.focus] = layout->panels[PANEL_LISTS];
            layout->panels[PANEL_LISTS] = (Rect){0};
        }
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
