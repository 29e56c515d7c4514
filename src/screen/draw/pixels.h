/* Pictures of on and off pixels, four to a cell, or two where the canvas has no quadrants. */
#ifndef MXOF_SCREEN_DRAW_PIXELS_H
#define MXOF_SCREEN_DRAW_PIXELS_H

#include "screen/draw/pen.h"

enum { PIXELS_DOWN = 2 };

static inline int pixels_across(const Canvas *canvas)
{
    return canvas->glyphs == GLYPHS_UNICODE ? 2 : 1;
}

typedef struct {
    const uint64_t *bits; /* row by row */
    int width, height;
    const uint64_t *absent; /* these are not even blank; may be NULL */
} Pixels;

/* Stretches the picture over the pen's whole page. Empty cells get `blank`. */
void pixels_draw(Pen *pen, Pixels pixels, Style style, uint32_t blank);

/* A bit for each quarter of a cell that a glyph fills, row by row; 0 for any other character. */
int pixels_of_glyph(uint32_t code);

#endif
