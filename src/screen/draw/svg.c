#include "screen/draw/svg.h"

#include <math.h>

#include "base/number.h"
#include "base/utf8.h"

enum { WIDTH = 860, HEIGHT = 440, LEFT = 60, RIGHT = 620, TOP = 58, BOTTOM = 390, LEGEND_ROW = 20 };

void svg_add_text(Text *out, const char *text)
{
    Text safe = {0};
    text_add_defused(&safe, text);
    for (const char *at = text_string(&safe); *at; at++) {
        if (*at == '<' || *at == '>' || *at == '&' || *at == '"' || *at == '\'')
            text_printf(out, "&#%d;", *at);
        else
            text_add_bytes(out, at, 1);
    }
    text_free(&safe);
}

void svg_begin(Text *out, int width, int height, Colour background)
{
    text_printf(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 "
                "0 %d %d\" font-family=\"sans-serif\" font-size=\"13\">\n"
                "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n",
                width, height, width, height, (unsigned)background);
}

void svg_label(Text *out, double x, double y, const char *anchor, Colour colour, const char *text)
{
    text_printf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" fill=\"#%06x\">", x, y, anchor,
                (unsigned)colour);
    svg_add_text(out, text);
    text_add(out, "</text>\n");
}

/* Okabe and Ito's colours, which survive colour blindness and print. */
Colour svg_colour(Role role)
{
    static const Colour tasks[TASK_COLOURS] = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                               0xE69F00, 0x56B4E9, 0x7F3C8D, 0x222222};
    if (role >= ROLE_TASK && role < ROLE_HEAT)
        return tasks[role - ROLE_TASK];
    return role == ROLE_TEXT ? 0x222222 : 0x777777;
}

static double page_x(const Chart *chart, double x)
{
    return LEFT + (RIGHT - LEFT) * fmin(1, x / fmax(chart->x_max, 1));
}

static double page_y(const Chart *chart, double top, double y)
{
    return BOTTOM - (BOTTOM - TOP) * fmax(0, fmin(1, (y - chart->y_min) / (top - chart->y_min)));
}

static void add_axes(Text *out, const Chart *chart, double top)
{
    const double y_step = chart_round_step(top - chart->y_min, 6);
    for (int tick = (int)ceil(chart->y_min / y_step - 1e-6); tick * y_step <= top * (1 + 1e-6);
         tick++) {
        char label[16];
        chart_label(chart, tick * y_step, label);
        const double y = page_y(chart, top, tick * y_step);
        text_printf(out, "<path d=\"M%d %.1fH%d\" stroke=\"#e2e2e2\"/>\n", LEFT, y, RIGHT);
        svg_label(out, LEFT - 8, y + 4, "end", svg_colour(ROLE_TEXT), label);
    }
    const double x_step = fmax(1, chart_round_step(fmax(chart->x_max, 1), 8));
    for (int tick = 0; tick * x_step <= chart->x_max; tick++) {
        const double x = page_x(chart, tick * x_step);
        text_printf(out, "<path d=\"M%.1f %dv5\" stroke=\"#222\"/>\n", x, BOTTOM);
        svg_label(out, x, BOTTOM + 20, "middle", svg_colour(ROLE_TEXT),
                  numeral_short((int64_t)(tick * x_step)).text);
    }
    text_printf(out, "<path d=\"M%d %dV%dH%d\" stroke=\"#222\" fill=\"none\"/>\n", LEFT, TOP,
                BOTTOM, RIGHT);
    svg_label(out, (LEFT + RIGHT) / 2.0, BOTTOM + 40, "middle", svg_colour(ROLE_TEXT),
              chart->x_label);
}

static void add_point(Text *out, const Chart *chart, double top, const ChartLine *line, int index,
                      float value, bool joined)
{
    text_printf(out, "%c%.1f %.1f", joined ? 'L' : 'M',
                page_x(chart, line->first_x + index * line->step), page_y(chart, top, value));
}

static void add_band(Text *out, const Chart *chart, double top, const ChartLine *line)
{
    text_printf(out, "<path fill=\"#%06x\" opacity=\"0.16\" d=\"",
                (unsigned)svg_colour(line->role));
    for (int i = 0, drawn = 0; i < 2 * line->count; i++) {
        const int index = i < line->count ? i : 2 * line->count - 1 - i;
        const float value = (i < line->count ? line->highs : line->lows)[index];
        if (!isnan(value))
            add_point(out, chart, top, line, index, value, drawn++ > 0);
    }
    text_add(out, "\"/>\n");
}

static void begin_stroke(Text *out, const ChartLine *line)
{
    text_printf(
        out,
        "<path fill=\"none\" stroke=\"#%06x\" stroke-width=\"%s\" stroke-linejoin=\"round\" d=\"",
        (unsigned)svg_colour(line->role), line->faint ? "1.4\" stroke-dasharray=\"5 4" : "2");
}

static int height_of(const Chart *chart)
{
    return max_int(HEIGHT, TOP + chart->count * LEGEND_ROW + 8);
}

static void add_chart(Text *out, const Chart *chart)
{
    const double top = chart_top(chart);
    text_add(out, "<g font-size=\"16\" font-weight=\"bold\">");
    svg_label(out, LEFT, 26, "start", svg_colour(ROLE_TEXT), chart->title);
    text_add(out, "</g>\n");
    if (chart->source)
        svg_label(out, LEFT, 44, "start", svg_colour(ROLE_MUTED), chart->source);
    add_axes(out, chart, top);
    for (int i = 0; i < chart->count; i++)
        if (chart->lines[i].lows)
            add_band(out, chart, top, &chart->lines[i]);
    for (int i = 0; i < chart->count; i++) {
        const ChartLine *line = &chart->lines[i];
        const int legend_y = TOP + 6 + i * LEGEND_ROW;
        begin_stroke(out, line);
        for (int j = 0; j < line->count; j++)
            if (!isnan(line->values[j]))
                add_point(out, chart, top, line, j, line->values[j],
                          j > 0 && !isnan(line->values[j - 1]));
        text_printf(out, "M%d %dh24\"/>\n", RIGHT + 16, legend_y);
        svg_label(out, RIGHT + 46, legend_y + 4, "start", svg_colour(ROLE_TEXT), line->name);
    }
}

void svg_of_charts(Text *out, const Chart *charts, int count)
{
    int height = 0;
    for (int i = 0; i < count; i++)
        height = max_int(height, height_of(&charts[i]));
    svg_begin(out, WIDTH * min_int(count, 2), height * ((count + 1) / 2), 0xFFFFFF);
    for (int i = 0; i < count; i++) {
        text_printf(out, "<g transform=\"translate(%d %d)\">\n", i % 2 * WIDTH, i / 2 * height);
        add_chart(out, &charts[i]);
        text_add(out, "</g>\n");
    }
    text_add(out, "</svg>\n");
}

void svg_of_chart(Text *out, const Chart *chart)
{
    svg_of_charts(out, chart, 1);
}
