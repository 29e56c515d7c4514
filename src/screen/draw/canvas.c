#include "screen/draw/canvas.h"

#include <stdlib.h>

#include "base/must.h"
#include "base/utf8.h"

/* Stand-ins for the program's own symbols: in the Linux console's font, and in ASCII. */
static const struct {
    uint32_t code, console, ascii;
} stand_ins[] = {
    {U'─', U'─', '-'}, {U'│', U'│', '|'}, {U'╭', U'┌', '+'}, {U'╮', U'┐', '+'},  {U'╰', U'└', '+'},
    {U'╯', U'┘', '+'}, {U'├', U'├', '|'}, {U'└', U'└', '`'}, {U'┤', U'┤', '+'},  {U'┬', U'┬', '+'},
    {U'┴', U'┴', '+'}, {U'┼', U'┼', '+'}, {U'━', U'═', '='}, {U'┃', U'║', '#'},  {U'┏', U'╔', '#'},
    {U'┓', U'╗', '#'}, {U'┗', U'╚', '#'}, {U'┛', U'╝', '#'}, {U'┊', U'│', ':'},  {U'▁', '_', '_'},
    {U'▂', '_', '_'},  {U'▃', U'▄', '.'}, {U'▄', U'▄', '-'}, {U'▅', U'▄', '='},  {U'▆', U'▄', '+'},
    {U'▇', U'█', '*'}, {U'█', U'█', '#'}, {U'▌', U'▌', ':'}, {U'░', U'░', '.'},  {U'▒', U'▒', ':'},
    {U'▓', U'▓', '*'}, {U'■', U'■', '#'}, {U'→', U'→', '>'}, {U'←', U'←', '<'},  {U'↑', U'↑', '^'},
    {U'↓', U'↓', 'v'}, {U'↗', '/', '/'},  {U'↙', '/', '/'},  {U'↘', '\\', '\\'}, {U'↖', '\\', '\\'},
    {U'▸', '>', '>'},  {U'◂', '<', '<'},  {U'▶', '>', '>'},  {U'◀', '<', '<'},   {U'▲', U'▲', '^'},
    {U'▼', U'▼', 'v'}, {U'●', U'•', '*'}, {U'○', 'o', 'o'},  {U'◆', U'♦', '+'},  {U'✓', U'√', '+'},
    {U'·', U'·', '.'}, {U'…', '~', '~'},  {U'×', 'x', 'x'},  {U'÷', U'÷', '/'},  {U'±', U'±', '~'},
    {U'‖', U'║', '='}, {U'▀', U'▀', '"'},
};

Rect rect_overlap(Rect a, Rect b)
{
    const int x = max_int(a.x, b.x);
    const int y = max_int(a.y, b.y);
    return (Rect){x, y, max_int(0, min_int(a.x + a.width, b.x + b.width) - x),
                  max_int(0, min_int(a.y + a.height, b.y + b.height) - y)};
}

void canvas_reset(Canvas *canvas, int width, int height)
{
    if (!canvas->cells || width * height != canvas->width * canvas->height) {
        free(canvas->cells);
        canvas->cells = must_alloc((size_t)width * (size_t)height, sizeof *canvas->cells);
    }
    canvas->width = width;
    canvas->height = height;
    for (int i = 0; i < width * height; i++)
        canvas->cells[i] = (Cell){' ', {0}, plain(ROLE_TEXT), NO_ITEM};
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    canvas->cells = NULL;
}

uint32_t canvas_glyph(const Canvas *canvas, uint32_t code)
{
    if (code < 0x80 || canvas->glyphs == GLYPHS_UNICODE)
        return code;
    for (int i = 0; i < COUNT_OF(stand_ins); i++)
        if (stand_ins[i].code == code)
            return canvas->glyphs == GLYPHS_ASCII ? stand_ins[i].ascii : stand_ins[i].console;
    return canvas->glyphs == GLYPHS_ASCII ? '?' : code;
}

/* Overwriting half of a wide character blanks its other half. */
static void vacate(Canvas *canvas, int x, int y)
{
    Cell *cell = canvas_cell(canvas, x, y);
    if (cell->code == 0 && x > 0)
        cell[-1].code = ' ';
    if (x + 1 < canvas->width && cell[1].code == 0)
        cell[1].code = ' ';
    cell->code = ' ';
}

void canvas_put(Canvas *canvas, int x, int y, uint32_t glyph, Style style)
{
    const bool wide = utf8_char_width(glyph) == 2 && x + 1 < canvas->width;
    vacate(canvas, x, y);
    if (wide) {
        vacate(canvas, x + 1, y);
        *canvas_cell(canvas, x + 1, y) = (Cell){0, {0}, style, canvas_cell(canvas, x + 1, y)->item};
    }
    *canvas_cell(canvas, x, y) = (Cell){glyph, {0}, style, canvas_cell(canvas, x, y)->item};
}

void canvas_mark(Canvas *canvas, int x, int y, uint32_t mark)
{
    Cell *cell = canvas_cell(canvas, x - (x > 0 && canvas_cell(canvas, x, y)->code == 0), y);
    int count = 0;
    while (count < CELL_MARKS && cell->marks[count])
        count++;
    if (count < CELL_MARKS)
        cell->marks[count] = mark;
}

void cell_print(Text *out, const Cell *cell)
{
    if (cell->code)
        text_add_char(out, cell->code);
    for (int i = 0; i < CELL_MARKS && cell->marks[i]; i++)
        text_add_char(out, cell->marks[i]);
}

void canvas_print(Text *out, const Canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++) {
        int end = canvas->width;
        while (end > 0 && canvas_cell(canvas, end - 1, y)->code == ' ')
            end--;
        for (int x = 0; x < end; x++) {
            const Cell *cell = canvas_cell(canvas, x, y);
            cell_print(out, cell);
        }
        text_add(out, "\n");
    }
}

Colours style_colours(const Theme *theme, Style style)
{
    enum { DEFAULT_INK = 0xD0D0D0, DEFAULT_PAPER = 0x141414 };
    Colour ink = theme_ink(theme, style.ink, style.paper);
    Colour paper = theme->colours[style.paper];
    ink = ink == COLOUR_DEFAULT ? DEFAULT_INK : ink;
    paper = paper == COLOUR_DEFAULT ? DEFAULT_PAPER : paper;
    return style.flags & STYLE_REVERSE ? (Colours){paper, ink} : (Colours){ink, paper};
}
