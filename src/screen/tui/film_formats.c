#include "screen/tui/film_formats.h"

#include <stdlib.h>
#include <string.h>

#include "report/output/json.h"
#include "screen/draw/svg.h"

enum { MOST_MOVING_FRAMES = 14 };

static bool same_row(const Canvas *a, const Canvas *b, int y)
{
    bool same = true;
    for (int x = 0; same && x < a->width; x++) {
        const Cell *left = canvas_cell(a, x, y);
        const Cell *right = canvas_cell(b, x, y);
        same = left->code == right->code && style_equal(left->style, right->style) &&
               memcmp(left->marks, right->marks, sizeof left->marks) == 0;
    }
    return same;
}

static void add_row(Text *out, const Canvas *canvas, const Theme *theme, int y)
{
    text_printf(out, "\033[%d;1H", y + 1);
    for (int x = 0; x < canvas->width; x++) {
        const Cell *cell = canvas_cell(canvas, x, y);
        const Colours colours = style_colours(theme, cell->style);
        if (x == 0 || !style_equal(cell->style, cell[-1].style))
            text_printf(out, "\033[0%s;38;2;%d;%d;%d;48;2;%d;%d;%dm",
                        cell->style.flags & STYLE_BOLD ? ";1" : "", colour_channel(colours.ink, 0),
                        colour_channel(colours.ink, 1), colour_channel(colours.ink, 2),
                        colour_channel(colours.paper, 0), colour_channel(colours.paper, 1),
                        colour_channel(colours.paper, 2));
        cell_print(out, cell);
    }
}

static void add_json_line(Text *out, json_t *value)
{
    char *line = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(8));
    text_printf(out, "%s\n", line);
    free(line);
    json_decref(value);
}

void film_to_cast(Text *out, const Film *film)
{
    const Canvas *first = &film->frames[0].canvas;
    add_json_line(out, json_pack("{si si si ss}", "version", 2, "width", first->width, "height",
                                 first->height, "title", film->scenario->title));
    double now = 0;
    Text bytes = {0};
    for (int i = 0; i < film->count; i++) {
        text_clear(&bytes);
        text_add(&bytes, i ? "" : "\033[2J\033[?25l");
        for (int y = 0; y < first->height; y++)
            if (i == 0 || !same_row(&film->frames[i].canvas, &film->frames[i - 1].canvas, y))
                add_row(&bytes, &film->frames[i].canvas, film->theme, y);
        add_json_line(out, json_pack("[fss]", now, "o", text_string(&bytes)));
        now += film->frames[i].seconds;
    }
    add_json_line(out, json_pack("[fss]", now, "o", "\033[0m\033[?25h\r\n"));
    text_free(&bytes);
}

static bool is_kept(const Film *film, int frame)
{
    return film->frames[frame].step >= 0 || frame == film->count - 1 ||
           frame % (film->count / MOST_MOVING_FRAMES + 1) == 0;
}

/* A viewer that cannot animate shows the first frame. */
void film_to_svg(Text *out, const Film *film)
{
    double length = 0;
    for (int i = 0; i < film->count; i++)
        length += film->frames[i].seconds;
    svg_begin_screen(out, &film->frames[0].canvas, film->theme);
    double now = 0;
    for (int i = 0, next = 0; i < film->count; i = next) {
        const double start = now;
        do
            now += film->frames[next++].seconds;
        while (next < film->count && !is_kept(film, next));
        text_printf(out,
                    "<g visibility=\"%s\"><animate attributeName=\"visibility\" "
                    "calcMode=\"discrete\" values=\"hidden;visible;hidden\" "
                    "keyTimes=\"0;%.4f;%.4f\" dur=\"%.1fs\" repeatCount=\"indefinite\"/>\n",
                    i ? "hidden" : "visible", start / length, now / length, length);
        svg_of_canvas(out, &film->frames[i].canvas, film->theme);
        text_add(out, "</g>\n");
    }
    text_add(out, "</svg>\n");
}

bool film_picture_name(Text *out, const Film *film, int frame)
{
    const int step = film->frames[frame].step;
    const bool pictured = step >= 0 || (frame == film->count - 1 && !film->scenario->tour_count);
    text_clear(out);
    text_printf(out, "step-%02d.svg", max_int(step, 0) + 1);
    return pictured;
}

/* Users' text must not become markup. */
static void add_markdown(Text *out, const char *before, const char *text, const char *after)
{
    Text safe = {0};
    for (const char *at = text; *at; at++) {
        const bool marker = strchr("\\`*_[]<>#|!&~", *at) || (at == text && strchr("+-=", *at));
        text_printf(&safe, "%s%c", marker ? "\\" : "", *at == '\n' ? ' ' : *at);
    }
    while (safe.length && safe.bytes[safe.length - 1] == ' ')
        safe.bytes[--safe.length] = '\0';
    text_add(out, before);
    text_add_defused(out, text_string(&safe));
    text_add(out, after);
    text_free(&safe);
}

void film_to_handout(Text *out, const Film *film)
{
    const Scenario *scenario = film->scenario;
    Text name = {0};
    Text answers = {0};
    add_markdown(out, "# ", scenario->title, "\n\n");
    add_markdown(out, "", scenario->description, "\n");
    for (int i = 0; i < film->count; i++) {
        const Frame *frame = &film->frames[i];
        if (!film_picture_name(&name, film, i))
            continue;
        const int number = max_int(frame->step, 0) + 1;
        const TourStep *step = &scenario->tour[number - 1];
        text_printf(out, "\n## Step %d\n\n![The screen at step %d](%s)\n\n", number, number,
                    text_string(&name));
        add_markdown(out, step->choices.count ? "**Question.** " : "", text_string(&frame->caption),
                     step->choices.count ? "\n\n" : "\n");
        for (int choice = 0; choice < step->choices.count; choice++) {
            text_printf(out, "%d. ", choice + 1);
            add_markdown(out, "", step->choices.words[choice], "\n");
        }
        if (step->answer) {
            text_printf(&answers, "- Step %d: ", number);
            add_markdown(&answers, "", step->choices.words[step->answer - 1], "\n");
        }
    }
    if (answers.length)
        text_printf(out, "\n## Answers\n\n%s", text_string(&answers));
    text_free(&name);
    text_free(&answers);
}
