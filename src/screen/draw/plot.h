/*
 * Lines on a grid of dots, two across and four down in each cell. They show as braille, or as one
 * plain mark per cell where the canvas has no braille.
 */
#ifndef MXOF_SCREEN_DRAW_PLOT_H
#define MXOF_SCREEN_DRAW_PLOT_H

#include "screen/draw/pen.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 };

typedef struct {
    uint8_t dots;
    char mark;
    Style style;
} PlotCell;

typedef struct {
    int width, height; /* in cells */
    PlotCell *cells;
} Plot;

typedef struct {
    Style style;
    char mark;
    int gap; /* dots left out after each one that is drawn */
} Stroke;

Plot plot_new(int width, int height);

/* Coordinates are in dots from the top left. A cell takes the style of the last dot put in it. */
void plot_dot(Plot *plot, int x, int y, Stroke stroke);
void plot_line(Plot *plot, int x0, int y0, int x1, int y1, Stroke stroke);

/* What to show in a cell; 0 if it is empty. */
uint32_t plot_glyph(const Plot *plot, const Canvas *canvas, int x, int y);

/* Draws the cells that have dots with their top left at the pen, and frees the plot. */
void plot_finish(Plot *plot, Pen *pen);

/* The dots of a braille character, by column and row. */
static inline unsigned braille_dot(int x, int y)
{
    return y == 3 ? 0x40U << x : 1U << (3 * x + y);
}

enum { BRAILLE_BLANK = 0x2800 };

#endif
