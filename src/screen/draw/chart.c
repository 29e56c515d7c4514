#include "screen/draw/chart.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/must.h"
#include "base/number.h"
#include "base/utf8.h"
#include "screen/draw/plot.h"

enum { AXIS_WIDTH = 7, LEGEND_NAME = 44 };

static float *new_values(Chart *chart, int count)
{
    float *values = arena_alloc(&chart->arena, (size_t)count + 1, sizeof *values);
    must(values != NULL);
    return values;
}

ChartLine *chart_add(Chart *chart, const char *name, Role role, int count, double first_x,
                     double step)
{
    must(RESERVE(chart->lines, chart->capacity, chart->count + 1));
    chart->lines[chart->count] = (ChartLine){.name = arena_text(&chart->arena, name),
                                             .role = role,
                                             .values = new_values(chart, count),
                                             .count = count,
                                             .first_x = first_x,
                                             .step = step};
    return &chart->lines[chart->count++];
}

void chart_retitle(Chart *chart, const char *format, ...)
{
    Text title = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&title, format, arguments);
    va_end(arguments);
    chart->title = arena_text(&chart->arena, text_string(&title));
    text_free(&title);
}

void chart_add_band(Chart *chart, ChartLine *line)
{
    line->lows = new_values(chart, line->count);
    line->highs = new_values(chart, line->count);
}

void chart_free(Chart *chart)
{
    free(chart->lines);
    arena_free(&chart->arena);
}

double chart_round_step(double range, int ticks)
{
    const double rough = range / max_int(ticks, 1);
    const double power = pow(10, floor(log10(rough)));
    const double digit = rough / power - 1e-6;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

double chart_top(const Chart *chart)
{
    if (chart->y_max != 0)
        return chart->y_max;
    double top = 0;
    for (int i = 0; i < chart->count; i++)
        for (int j = 0; j < chart->lines[i].count; j++)
            top = max_double(top, chart->lines[i].values[j]);
    if (top <= 0)
        return 1;
    const double step = chart_round_step(top, 5);
    return ceil(top / step) * step;
}

void chart_label(const Chart *chart, double value, char label[16])
{
    if (chart->percent)
        snprintf(label, 16, "%.3g%%", 100 * value);
    else if (value >= 1000)
        snprintf(label, 16, "%.15s", numeral_short((int64_t)value).text);
    else
        snprintf(label, 16, value < 0.1 ? "%.2g" : "%.3g", value);
}

/* Tells lines apart where there is no braille, and so perhaps no colour. */
static char mark_of(const Chart *chart, int index)
{
    static const char marks[] = "*o+x#@%&";
    int solid = 0;
    for (int i = 0; i < index; i++)
        solid += !chart->lines[i].faint;
    return (char)(chart->lines[index].faint ? '.' : marks[solid % (COUNT_OF(marks) - 1)]);
}

static float value_at(const ChartLine *line, double x)
{
    const int index = min_int((int)floor((x - line->first_x) / line->step), line->count - 1);
    return index < 0 ? NAN : line->values[index];
}

static void draw_legend_entry(const Chart *chart, int index, Pen *pen)
{
    const ChartLine *line = &chart->lines[index];
    const uint32_t sample = line->faint ? U'⠒' : U'━';
    pen_char(pen, plain(line->role),
             pen->canvas->glyphs == GLYPHS_UNICODE ? sample : (uint32_t)mark_of(chart, index));
    pen->x++;
    pen_cut(pen, plain(line->faint ? ROLE_MUTED : line->role), line->name, LEGEND_NAME);
    const float value = chart->has_cursor ? value_at(line, chart->cursor) : NAN;
    if (isnan(value))
        return;
    char label[16];
    chart_label(chart, value, label);
    pen_printf(pen, plain(ROLE_TEXT), " %s", label);
}

/* Returns the rows that the title and legend took. */
static int draw_legend(const Chart *chart, Pen *pen)
{
    const int last_row = pen->height / 5;
    pen_move(pen, 0, 0);
    pen_text(pen, bold(ROLE_TEXT), chart->title);
    for (int i = 0; i < chart->count; i++) {
        if (chart->lines[i].unlisted)
            continue;
        const int needed =
            min_int(utf8_width(chart->lines[i].name), LEGEND_NAME) + (chart->has_cursor ? 10 : 4);
        if (needed > pen_room(pen) && pen->y >= last_row) {
            pen_text(pen, plain(ROLE_MUTED), " …");
            break;
        }
        if (needed > pen_room(pen))
            pen_move(pen, AXIS_WIDTH - 2, pen->y + 1);
        const int end = pen->x + needed;
        pen->x += 2;
        draw_legend_entry(chart, i, pen);
        pen->x = end;
    }
    return pen->y + 1;
}

typedef struct {
    Rect area;
    double x_max, y_min, y_max;
} Scale;

static int dot_x(Scale scale, double x)
{
    return (int)lround(fmin(x / scale.x_max, 1) * (scale.area.width * DOTS_ACROSS - 1));
}

static int dot_y(Scale scale, double y)
{
    const double share = fmax(0, fmin(1, (y - scale.y_min) / (scale.y_max - scale.y_min)));
    return (int)lround((1 - share) * (scale.area.height * DOTS_DOWN - 1));
}

static void draw_axes(const Chart *chart, Scale scale, Pen *pen)
{
    const Style line = plain(ROLE_BORDER);
    const Rect area = scale.area;
    for (int y = 0; y <= area.height; y++) {
        pen_move(pen, area.x - 1, area.y + y);
        pen_char(pen, line, y < area.height ? U'│' : U'╰');
    }
    pen_repeat(pen, line, U'─', area.width);

    /* On few rows, round values would fall unevenly, so only the ends and the middle are marked. */
    const double range = scale.y_max - scale.y_min;
    const bool low = area.height < 14;
    const double y_step = low ? range / 2 : chart_round_step(range, 6);
    const double first = low ? scale.y_min : ceil(scale.y_min / y_step - 1e-6) * y_step;
    for (int tick = 0; first + tick * y_step <= scale.y_max * (1 + 1e-6); tick++) {
        char label[16];
        chart_label(chart, first + tick * y_step, label);
        pen->y = area.y + dot_y(scale, first + tick * y_step) / DOTS_DOWN;
        pen_right(pen, plain(ROLE_MUTED), label, area.x - 1);
        pen_char(pen, line, U'┤');
    }
    const double x_step = fmax(1, chart_round_step(scale.x_max, area.width / 9));
    const int label_start = pen->width - utf8_width(chart->x_label);
    for (int tick = 0; tick * x_step <= scale.x_max; tick++) {
        const Numeral label = numeral_short((int64_t)(tick * x_step));
        const int x = area.x + dot_x(scale, tick * x_step) / DOTS_ACROSS;
        pen_move(pen, x, area.y + area.height);
        pen_char(pen, line, U'┬');
        pen_move(pen, x - utf8_width(label.text) / 2, pen->y + 1);
        if (x + 4 < label_start)
            pen_text(pen, plain(ROLE_MUTED), label.text);
    }
    pen_right(pen, plain(ROLE_MUTED), chart->x_label, pen->width);
}

static void plot_values(Plot *plot, Scale scale, const ChartLine *line, const float *values,
                        Stroke stroke)
{
    for (int i = 0; i < line->count; i++) {
        if (isnan(values[i]))
            continue;
        const int from = i > 0 && !isnan(values[i - 1]) ? i - 1 : i;
        plot_line(plot, dot_x(scale, line->first_x + from * line->step), dot_y(scale, values[from]),
                  dot_x(scale, line->first_x + i * line->step), dot_y(scale, values[i]), stroke);
    }
}

static void draw_lines(const Chart *chart, Scale scale, Pen *pen)
{
    Plot plot = plot_new(scale.area.width, scale.area.height);
    for (int i = 0; i < chart->count; i++) {
        const ChartLine *line = &chart->lines[i];
        const Stroke dotted = {plain(line->faint ? ROLE_TWIN : line->role), '.', 2};
        if (line->lows) {
            plot_values(&plot, scale, line, line->lows, dotted);
            plot_values(&plot, scale, line, line->highs, dotted);
        }
        if (line->faint)
            plot_values(&plot, scale, line, line->values, (Stroke){plain(line->role), '.', 2});
    }
    for (int i = 0; i < chart->count; i++)
        if (!chart->lines[i].faint)
            plot_values(&plot, scale, &chart->lines[i], chart->lines[i].values,
                        (Stroke){bold(chart->lines[i].role), mark_of(chart, i), 0});
    pen_move(pen, scale.area.x, scale.area.y);
    plot_finish(&plot, pen);
}

void chart_draw(const Chart *chart, Pen *pen)
{
    const int top = draw_legend(chart, pen);
    const Scale scale = {{AXIS_WIDTH, top, pen->width - AXIS_WIDTH, pen->height - top - 2},
                         fmax(chart->x_max, 1),
                         chart->y_min,
                         chart_top(chart)};
    if (scale.area.width < 2 || scale.area.height < 1)
        return;
    draw_axes(chart, scale, pen);
    for (int y = 0; chart->has_cursor && y <= scale.area.height; y++) {
        pen_move(pen, AXIS_WIDTH + dot_x(scale, chart->cursor) / DOTS_ACROSS, top + y);
        pen_char(pen, plain(ROLE_WARNING), y < scale.area.height ? U'┊' : U'▲');
    }
    draw_lines(chart, scale, pen);
}
