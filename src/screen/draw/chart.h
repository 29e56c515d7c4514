/* A line chart, described once and drawn on a canvas or as SVG. Start with its first members. */
#ifndef MXOF_SCREEN_DRAW_CHART_H
#define MXOF_SCREEN_DRAW_CHART_H

#include "screen/draw/pen.h"

typedef struct {
    const char *name;
    Role role;
    bool faint;
    bool unlisted;       /* left out of the legend */
    float *values;       /* NaN where there is none */
    float *lows, *highs; /* a band around the line, or NULL */
    int count;
    double first_x, step;
} ChartLine;

typedef struct {
    const char *title, *x_label;
    const char *source;         /* for SVG, a line on where the figures came from; may be NULL */
    double x_max, y_min, y_max; /* with y_max 0, the data decides it */
    bool percent;
    bool has_cursor;
    double cursor;
    ChartLine *lines;
    int count, capacity;
    Arena arena;
} Chart;

/* Adds a line whose values are for the caller to fill in. It is good until the next is added. */
ChartLine *chart_add(Chart *chart, const char *name, Role role, int count, double first_x,
                     double step);

void chart_retitle(Chart *chart, const char *format, ...) PRINTF_LIKE(2, 3);
void chart_add_band(Chart *chart, ChartLine *line);
void chart_free(Chart *chart);

/* Fills the pen's whole page. */
void chart_draw(const Chart *chart, Pen *pen);

/* For other renderers: the top of the y axis, a round step for about so many ticks, a y label. */
double chart_top(const Chart *chart);
double chart_round_step(double range, int ticks);
void chart_label(const Chart *chart, double value, char label[16]);

#endif
