#include "screen/tui/bars.h"

#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "base/utf8.h"

enum { LEAST_TITLE = 16, GAP = 2 };

static const char *state_of(const App *app, Role *role)
{
    const Snapshot *snapshot = app->snapshot;
    const bool past = snapshot->trial < snapshot->present;
    *role = ROLE_WARNING;
    if (snapshot->playback.seeking >= 0)
        return "… seeking";
    if (app_paused(app) && !snapshot_finished(snapshot))
        return past ? "◀ past, paused" : "‖ paused";
    *role = snapshot_finished(snapshot) ? ROLE_ACCENT : ROLE_GOOD;
    return snapshot_finished(snapshot) ? "■ finished" : past ? "▶ replaying" : "▶ running";
}

static void describe_pace(const Snapshot *snapshot, char *out, size_t size)
{
    const Playback *playback = &snapshot->playback;
    if (playback->pace)
        snprintf(out, size, "%s/s", numeral_grouped(playback->pace).text);
    else if (!snapshot_running(snapshot))
        snprintf(out, size, "max");
    else
        snprintf(out, size, "max %s/s", numeral_short((int64_t)playback->rate).text);
}

void header_draw(const App *app, Canvas *canvas)
{
    const Snapshot *snapshot = app->snapshot;
    const Scenario *scenario = snapshot->scenario;
    const Rect rect = app->layout.header;
    /* In the order in which they give way. */
    char facts[4][80];
    snprintf(facts[0], sizeof facts[0], rect.width >= 60 ? "trial %s / %s" : "trial %s",
             numeral_grouped(snapshot->trial).text, numeral_grouped(scenario->trials).text);
    describe_pace(snapshot, facts[1], sizeof facts[1]);
    snprintf(facts[2], sizeof facts[2], "seed %lld", (long long)scenario->seed);
    snprintf(facts[3], sizeof facts[3], "transfer %s", transfer_names[snapshot->transfer]);

    Role role;
    const char *state = state_of(app, &role);
    Pen pen = pen_on(canvas, rect);
    pen_text(&pen, reversed_if(bold(ROLE_ACCENT), true), " mxof ");
    int start = rect.width - 1 - max_int(utf8_width(state), utf8_width("■ finished"));
    int shown = 0;
    for (; shown < COUNT_OF(facts); shown++) {
        const int title = shown == 0 ? 0 : shown < 3 ? LEAST_TITLE : utf8_width(scenario->title);
        if (start - utf8_width(facts[shown]) - GAP < pen.x + title + 1)
            break;
        start -= utf8_width(facts[shown]) + GAP;
    }
    pen.x++;
    pen_cut(&pen, bold(ROLE_TEXT), scenario->title, start - pen.x - 1);
    pen.x = start;
    for (int i = 0; i < shown; i++)
        pen_printf(&pen, plain(i ? ROLE_MUTED : ROLE_TEXT), "%s%*s", facts[i], GAP, "");
    pen_right(&pen, bold(role), state, rect.width - 1);
}

void timeline_draw(const App *app, Canvas *canvas)
{
    const Snapshot *snapshot = app->snapshot;
    Pen pen = pen_on(canvas, rect_inset(app->layout.timeline, 1, 0));
    const double scale = (double)(pen.width - 1) / snapshot_horizon(snapshot);
    const int now = (int)(snapshot->trial * scale);
    pen_repeat(&pen, plain(ROLE_ACCENT), U'━', now);
    pen_repeat(&pen, plain(ROLE_ACCENT), U'─', (int)(snapshot->present * scale) - now);
    pen_repeat(&pen, plain(ROLE_BORDER), U'·', pen_room(&pen));
    for (int i = 0; i < snapshot->timeline.count; i++) {
        const TimelineEvent *entry = &snapshot->timeline.items[i];
        pen.x = (int)(entry->trial * scale);
        if (entry->kind == TIMELINE_SOLVED)
            pen_char(&pen, bold(ROLE_GOOD), U'✓');
        if (entry->kind == TIMELINE_CHANGE)
            pen_char(&pen, bold(ROLE_WARNING), U'◆');
    }
    pen.x = now;
    pen_char(&pen, bold(ROLE_TEXT), U'●');
}

void hints_draw(Pen *pen, const char *hints, int end)
{
    while (*hints) {
        char hint[64];
        const size_t length = strcspn(hints, "|");
        snprintf(hint, sizeof hint, "%.*s", (int)length, hints);
        hints += length + (hints[length] == '|');
        char *meaning = strchr(hint, ' ');
        if (!meaning || pen->x + utf8_width(hint) + GAP > end)
            return;
        *meaning = '\0';
        pen_printf(pen, bold(ROLE_ACCENT), " %s", hint);
        pen_printf(pen, plain(ROLE_MUTED), " %s ", meaning + 1);
    }
}

/* An error that is too long for the footer takes a few lines more. */
static void draw_toast(const App *app, Canvas *canvas)
{
    const Rect rect = rect_inset(app->layout.footer, 1, 0);
    const int more =
        app->toast_is_error ? min_int(wrapped_height(app->toast, rect.width), 4) - 1 : 0;
    Pen pen = pen_on(canvas, (Rect){0, rect.y - more, canvas->width, more + 1});
    for (; pen.y < more; pen_newline(&pen))
        pen_repeat(&pen, plain(ROLE_TEXT), ' ', pen.width);
    pen = pen_within(&pen, (Rect){1, 0, rect.width, more + 1});
    if (more)
        pen_wrap(&pen, bold(ROLE_BAD), app->toast);
    else
        pen_cut(&pen, bold(app->toast_is_error ? ROLE_BAD : ROLE_WARNING), app->toast, rect.width);
}

void footer_draw(const App *app, Canvas *canvas)
{
    static const char last[] = "? help|q quit";
    const Rect rect = app->layout.footer;
    Pen pen = pen_on(canvas, rect);
    const Playback *playback = &app->snapshot->playback;
    if (playback->seeking > playback->seek_start) {
        pen_printf(&pen, bold(ROLE_WARNING), " Replaying to trial %s ",
                   numeral_grouped(playback->seeking).text);
        pen_bar(&pen, plain(ROLE_WARNING),
                (double)(app->snapshot->trial - playback->seek_start) /
                    (playback->seeking - playback->seek_start),
                20);
        hints_draw(&pen, app->depth ? "Esc back, and again to stop" : "Esc stops", rect.width);
        return;
    }
    if (app->toast_until > 0) {
        draw_toast(app, canvas);
        return;
    }
    if (app->prompt.in_place) {
        hints_draw(&pen, app->prompt.advice, rect.width);
        return;
    }
    if (playback->file.changed) {
        pen_printf(&pen, bold(ROLE_WARNING),
                   " %s has changed:", file_base_name(playback->file.path));
        hints_draw(&pen, "r reads it again|? help|q quit", rect.width);
        return;
    }
    const int end = rect.width - (int)sizeof last - GAP;
    Text hints = {0};
    if (app->depth || app->zoomed)
        text_add(&hints, "Esc back|");
    else if (snapshot_finished(app->snapshot))
        text_add(&hints, "w sheet|[ go back|r restart|Tab panel|");
    else
        text_printf(&hints, "Space %s|+/- speed|w sheet|Tab panel|",
                    app_paused(app) ? "resume" : "pause");
    text_printf(&hints, "%s|",
                (app->depth ? &app->pages[app->depth - 1] : &app->panels[app->focus])->view->hints);
    text_add(
        &hints,
        app->depth
            ? "Space pause|. step|[/] time|e export"
            : "z zoom|. step|[/] time|c charts|b rules|o trial|n network|a ASELM|e export|t theme");
    hints_draw(&pen, text_string(&hints), end);
    text_free(&hints);
    pen.x = end;
    hints_draw(&pen, last, rect.width + GAP);
}

void draw_too_small(Canvas *canvas)
{
    Pen pen = pen_on(canvas, canvas_rect(canvas));
    pen_wrapf(&pen, bold(ROLE_WARNING), "Too small: mxof needs %dx%d. q quits.", LEAST_WIDTH,
              LEAST_HEIGHT);
}
