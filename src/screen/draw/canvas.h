/*
 * A grid of styled characters. Everything is drawn on one, and then goes to a terminal, to plain
 * text or to SVG. Drawing code writes Unicode, and the canvas replaces what its glyphs lack.
 */
#ifndef MXOF_SCREEN_DRAW_CANVAS_H
#define MXOF_SCREEN_DRAW_CANVAS_H

#include "screen/draw/theme.h"

typedef enum { GLYPHS_UNICODE, GLYPHS_CONSOLE, GLYPHS_ASCII } Glyphs;

enum { STYLE_BOLD = 1, STYLE_REVERSE = 2 };

enum { NO_ITEM = -1 };

enum { CELL_MARKS = 4 }; /* as many as ncurses keeps */

typedef struct {
    uint8_t ink, paper; /* Roles */
    uint8_t flags;
} Style;

typedef struct {
    uint32_t code;              /* 0 in the right half of a wide character */
    uint32_t marks[CELL_MARKS]; /* combining characters, and then 0 */
    Style style;
    int item; /* that a click here picks, or NO_ITEM */
} Cell;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    int width, height;
    Cell *cells;
    Glyphs glyphs;
    bool shaded; /* whether backgrounds can show fine shades of colour */
} Canvas;

static inline Style plain(Role ink)
{
    return (Style){(uint8_t)ink, ROLE_BACKGROUND, 0};
}

static inline Style bold(Role ink)
{
    return (Style){(uint8_t)ink, ROLE_BACKGROUND, STYLE_BOLD};
}

static inline Style reversed_if(Style style, bool reversed)
{
    style.flags |= reversed ? STYLE_REVERSE : 0;
    return style;
}

static inline bool style_equal(Style a, Style b)
{
    return a.ink == b.ink && a.paper == b.paper && a.flags == b.flags;
}

static inline bool rect_contains(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static inline Rect rect_inset(Rect rect, int x, int y)
{
    return (Rect){rect.x + x, rect.y + y, max_int(0, rect.width - 2 * x),
                  max_int(0, rect.height - 2 * y)};
}

Rect rect_overlap(Rect a, Rect b);

static inline Rect canvas_rect(const Canvas *canvas)
{
    return (Rect){0, 0, canvas->width, canvas->height};
}

static inline Cell *canvas_cell(const Canvas *canvas, int x, int y)
{
    return &canvas->cells[y * canvas->width + x];
}

/* Makes the canvas blank, at a new size. Start from one that is all zeros but its abilities. */
void canvas_reset(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

/* What the canvas shows for a character. */
uint32_t canvas_glyph(const Canvas *canvas, uint32_t code);

/* Puts a glyph of one or two columns, which must be inside the canvas. */
void canvas_put(Canvas *canvas, int x, int y, uint32_t glyph, Style style);

/* Adds a combining character to the glyph that covers a cell. */
void canvas_mark(Canvas *canvas, int x, int y, uint32_t mark);

void cell_print(Text *out, const Cell *cell);

/* The characters alone, a line per row. */
void canvas_print(Text *out, const Canvas *canvas);

typedef struct {
    Colour ink, paper;
} Colours;

/* For a picture or a recording, where a dark terminal stands in for the user's own. */
Colours style_colours(const Theme *theme, Style style);

#endif
