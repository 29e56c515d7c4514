/*
 * Writing on part of a canvas. A pen has a page of its own coordinates, which may be scrolled and
 * larger than what shows; whatever falls outside is dropped. All text is shown as text, control
 * characters included.
 */
#ifndef MXOF_SCREEN_DRAW_PEN_H
#define MXOF_SCREEN_DRAW_PEN_H

#include "screen/draw/canvas.h"

typedef struct {
    Canvas *canvas;
    Rect clip;         /* on the canvas */
    int left, top;     /* where the page's origin is on the canvas */
    int width, height; /* of the part that shows */
    int x, y;          /* where the next character goes */
    int right, bottom; /* how far anything has been written */
} Pen;

Pen pen_on(Canvas *canvas, Rect rect);

/* A pen for a rectangle of another's page. */
Pen pen_within(const Pen *pen, Rect rect);

static inline void pen_move(Pen *pen, int x, int y)
{
    pen->x = x;
    pen->y = y;
}

static inline void pen_newline(Pen *pen)
{
    pen_move(pen, 0, pen->y + 1);
}

/* Columns left on this line. */
static inline int pen_room(const Pen *pen)
{
    return max_int(0, pen->width - pen->x);
}

/* Whether any of the next `rows` lines shows. */
static inline bool pen_shows(const Pen *pen, int rows)
{
    return pen->top + pen->y + rows > pen->clip.y &&
           pen->top + pen->y < pen->clip.y + pen->clip.height;
}

void pen_char(Pen *pen, Style style, uint32_t code);
void pen_repeat(Pen *pen, Style style, uint32_t code, int count);
void pen_text(Pen *pen, Style style, const char *text);
void pen_printf(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* At most `width` columns, ending in an ellipsis if it was cut. */
void pen_cut(Pen *pen, Style style, const char *text, int width);

/* Exactly `width` columns. A name that is cut keeps its last digits, which tell it from others. */
void pen_name(Pen *pen, Style style, const char *name, int width);

/* Whether pen_name would write the same for both. */
bool pen_names_look_alike(const char *a, const char *b, int width);

/* Text that ends at column `end`. */
void pen_right(Pen *pen, Style style, const char *text, int end);

/* Wraps text under the current column, breaking at spaces and line feeds, and ends the line. */
void pen_wrap(Pen *pen, Style style, const char *text);
void pen_wrapf(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* The lines that pen_wrap would take. */
int wrapped_height(const char *text, int width);

/* A heading on a line of its own, after a blank line unless it is the first thing. */
void pen_heading(Pen *pen, const char *text);

/* A bar of `width` columns, filled to a share from 0 to 1. */
void pen_bar(Pen *pen, Style style, double share, int width);

/* Makes a click in a rectangle of the page pick an item. */
void pen_mark(const Pen *pen, Rect rect, int item);

/* Blanks a rectangle and draws a frame along its edge. */
void pen_frame(Pen *pen, Rect rect, Style style, bool heavy);

#endif
