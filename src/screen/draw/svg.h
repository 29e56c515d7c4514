/* Pictures for slides and papers. */
#ifndef MXOF_SCREEN_DRAW_SVG_H
#define MXOF_SCREEN_DRAW_SVG_H

#include "screen/draw/chart.h"

/* Adds users' text as XML character data or as the value of an attribute. */
void svg_add_text(Text *out, const char *text);

/* Opens a picture with a background; close it with "</svg>". */
void svg_begin(Text *out, int width, int height, Colour background);

/* `anchor` is start, middle or end. */
void svg_label(Text *out, double x, double y, const char *anchor, Colour colour, const char *text);

/* A role's colour on white paper. */
Colour svg_colour(Role role);

void svg_of_canvas(Text *out, const Canvas *canvas, const Theme *theme);
void svg_of_chart(Text *out, const Chart *chart);

/* Several charts, two abreast. */
void svg_of_charts(Text *out, const Chart *charts, int count);

/* Opens a picture of the canvas's size. */
void svg_begin_screen(Text *out, const Canvas *canvas, const Theme *theme);

#endif
