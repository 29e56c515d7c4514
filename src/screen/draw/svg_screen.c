/* A canvas as SVG. Blocks, lines and braille become shapes, so that they need no font to join. */
#include <string.h>

#include "base/utf8.h"
#include "screen/draw/pixels.h"
#include "screen/draw/plot.h"
#include "screen/draw/svg.h"

enum { CELL_WIDTH = 9, CELL_HEIGHT = 18, BASELINE = 14 };

static void add_box(Text *path, int x, int y, int width, int height)
{
    text_printf(path, "M%d %dh%dv%dh-%dz", x, y, width, height, width);
}

static bool add_box_lines(Text *path, uint32_t code, int x, int y)
{
    static const uint32_t codes[] = U"─│╭╮╰╯├└┤┬┴┼━┃┏┓┗┛";
    static const char *const arms[] = {"lr",  "ud",  "rd",  "ld",  "ur",  "ul",
                                       "udr", "ur",  "udl", "lrd", "lru", "lrud",
                                       "lr*", "ud*", "rd*", "ld*", "ur*", "ul*"};
    for (int i = 0; i < COUNT_OF(arms); i++) {
        if (codes[i] != code)
            continue;
        const int weight = strchr(arms[i], '*') ? 3 : 1;
        const int left = (CELL_WIDTH - weight) / 2;
        const int top = (CELL_HEIGHT - weight) / 2;
        if (strchr(arms[i], 'l'))
            add_box(path, x, y + top, left + weight, weight);
        if (strchr(arms[i], 'r'))
            add_box(path, x + left, y + top, CELL_WIDTH - left, weight);
        if (strchr(arms[i], 'u'))
            add_box(path, x + left, y, weight, top + weight);
        if (strchr(arms[i], 'd'))
            add_box(path, x + left, y + top, weight, CELL_HEIGHT - top);
        return true;
    }
    return false;
}

static bool add_shape(Text *path, uint32_t code, int x, int y)
{
    if (code >= U'▁' && code <= U'█') {
        const int height = (int)(code - U'▁' + 1) * CELL_HEIGHT / 8;
        add_box(path, x, y + CELL_HEIGHT - height, CELL_WIDTH, height);
        return true;
    }
    const int quarters = pixels_of_glyph(code);
    for (int i = 0; i < 4; i++)
        if (quarters >> i & 1)
            add_box(path, x + i % 2 * CELL_WIDTH / 2, y + i / 2 * CELL_HEIGHT / 2,
                    (CELL_WIDTH + i % 2) / 2, (CELL_HEIGHT + i / 2) / 2);
    if (code >> 8 != BRAILLE_BLANK >> 8)
        return quarters || add_box_lines(path, code, x, y);
    for (int dot = 0; dot < DOTS_ACROSS * DOTS_DOWN; dot++)
        if (code & braille_dot(dot % 2, dot / 2))
            add_box(path, x + 1 + dot % 2 * 4, y + 1 + dot / 2 * 9 / 2, 3, 3);
    return true;
}

/* Words are stretched to their cells, since the viewer's font may be of another width. */
static void flush_word(Text *out, Text *word, int start, int end, int y, Colour ink, bool heavy)
{
    if (!word->length)
        return;
    text_printf(out, "<text x=\"%d\" y=\"%d\" textLength=\"%d\" fill=\"#%06x\"%s>",
                start * CELL_WIDTH, y * CELL_HEIGHT + BASELINE, (end - start) * CELL_WIDTH,
                (unsigned)ink, heavy ? " font-weight=\"bold\"" : "");
    svg_add_text(out, text_string(word));
    text_add(out, "</text>\n");
    text_clear(word);
}

static void add_run(Text *out, const Canvas *canvas, const Theme *theme, int start, int end, int y)
{
    const Style style = canvas_cell(canvas, start, y)->style;
    const Colours colours = style_colours(theme, style);
    if (colours.paper != style_colours(theme, plain(ROLE_TEXT)).paper)
        text_printf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n",
                    start * CELL_WIDTH, y * CELL_HEIGHT, (end - start) * CELL_WIDTH, CELL_HEIGHT,
                    (unsigned)colours.paper);
    Text word = {0};
    Text path = {0};
    int word_start = start;
    for (int x = start; x < end; x++) {
        const Cell *cell = canvas_cell(canvas, x, y);
        const bool spaced = cell->code == ' ' && word.length && x + 1 < end && cell[1].code > ' ' &&
                            cell[1].code < 0x7F;
        if (!spaced &&
            (cell->code == ' ' || add_shape(&path, cell->code, x * CELL_WIDTH, y * CELL_HEIGHT))) {
            flush_word(out, &word, word_start, x, y, colours.ink, style.flags & STYLE_BOLD);
            word_start = x + 1;
            continue;
        }
        if (cell->code)
            text_add_char(&word, cell->code);
        for (int i = 0; i < CELL_MARKS && cell->marks[i]; i++)
            text_add_char(&word, cell->marks[i]);
    }
    flush_word(out, &word, word_start, end, y, colours.ink, style.flags & STYLE_BOLD);
    if (path.length)
        text_printf(out, "<path fill=\"#%06x\" d=\"%s\"/>\n", (unsigned)colours.ink,
                    text_string(&path));
    text_free(&word);
    text_free(&path);
}

void svg_begin_screen(Text *out, const Canvas *canvas, const Theme *theme)
{
    svg_begin(out, canvas->width * CELL_WIDTH, canvas->height * CELL_HEIGHT,
              style_colours(theme, plain(ROLE_TEXT)).paper);
}

void svg_of_canvas(Text *out, const Canvas *canvas, const Theme *theme)
{
    svg_begin_screen(out, canvas, theme);
    text_add(out, "<g font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" "
                  "font-size=\"15\" shape-rendering=\"crispEdges\">\n");
    for (int y = 0; y < canvas->height; y++) {
        for (int start = 0, end = 0; start < canvas->width; start = end) {
            while (end < canvas->width && style_equal(canvas_cell(canvas, start, y)->style,
                                                      canvas_cell(canvas, end, y)->style))
                end++;
            add_run(out, canvas, theme, start, end, y);
        }
    }
    text_add(out, "</g>\n</svg>\n");
}
