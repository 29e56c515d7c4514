#include "screen/draw/plot.h"

#include <stdlib.h>

#include "base/must.h"

Plot plot_new(int width, int height)
{
    Plot plot = {max_int(width, 0), max_int(height, 0), NULL};
    plot.cells = must_alloc((size_t)plot.width * (size_t)plot.height, sizeof *plot.cells);
    return plot;
}

void plot_dot(Plot *plot, int x, int y, Stroke stroke)
{
    if (x < 0 || y < 0 || x >= plot->width * DOTS_ACROSS || y >= plot->height * DOTS_DOWN)
        return;
    PlotCell *cell = &plot->cells[y / DOTS_DOWN * plot->width + x / DOTS_ACROSS];
    *cell = (PlotCell){(uint8_t)(cell->dots | braille_dot(x % DOTS_ACROSS, y % DOTS_DOWN)),
                       stroke.mark, stroke.style};
}

void plot_line(Plot *plot, int x0, int y0, int x1, int y1, Stroke stroke)
{
    const bool steep = abs(y1 - y0) > abs(x1 - x0);
    const int steps = max_int(1, abs(steep ? y1 - y0 : x1 - x0));
    for (int i = 0; i <= steps; i++) {
        const int x = (x0 * (steps - i) + x1 * i + steps / 2) / steps;
        const int y = (y0 * (steps - i) + y1 * i + steps / 2) / steps;
        if ((steep ? y : x) % (stroke.gap + 1) == 0)
            plot_dot(plot, x, y, stroke);
    }
}

uint32_t plot_glyph(const Plot *plot, const Canvas *canvas, int x, int y)
{
    const PlotCell *cell = &plot->cells[y * plot->width + x];
    if (!cell->dots)
        return 0;
    return canvas->glyphs == GLYPHS_UNICODE ? BRAILLE_BLANK + (uint32_t)cell->dots
                                            : (uint32_t)cell->mark;
}

void plot_finish(Plot *plot, Pen *pen)
{
    const int left = pen->x;
    const int top = pen->y;
    for (int y = 0; y < plot->height; y++) {
        for (int x = 0; x < plot->width; x++) {
            const uint32_t glyph = plot_glyph(plot, pen->canvas, x, y);
            pen_move(pen, left + x, top + y);
            if (glyph)
                pen_char(pen, plot->cells[y * plot->width + x].style, glyph);
        }
    }
    free(plot->cells);
    *plot = (Plot){0};
}
