#include "screen/draw/pen.h"

#include <string.h>

#include "base/utf8.h"

enum { READABLE_WIDTH = 110 };

Pen pen_on(Canvas *canvas, Rect rect)
{
    return (Pen){.canvas = canvas,
                 .clip = rect_overlap(rect, canvas_rect(canvas)),
                 .left = rect.x,
                 .top = rect.y,
                 .width = rect.width,
                 .height = rect.height};
}

Pen pen_within(const Pen *pen, Rect rect)
{
    Pen inner =
        pen_on(pen->canvas, (Rect){pen->left + rect.x, pen->top + rect.y, rect.width, rect.height});
    inner.clip = rect_overlap(inner.clip, pen->clip);
    return inner;
}

void pen_mark(const Pen *pen, Rect rect, int item)
{
    const Rect clip = pen_within(pen, rect).clip;
    for (int y = clip.y; y < clip.y + clip.height; y++)
        for (int x = clip.x; x < clip.x + clip.width; x++)
            canvas_cell(pen->canvas, x, y)->item = item;
}

static void put(Pen *pen, Style style, uint32_t code)
{
    const int width = utf8_char_width(code);
    const int x = pen->left + pen->x;
    const int y = pen->top + pen->y;
    const uint32_t glyph = canvas_glyph(pen->canvas, code);
    if (width == 0 && glyph == code && rect_contains(pen->clip, x - 1, y))
        canvas_mark(pen->canvas, x - 1, y, code);
    if (width > 0 && rect_contains(pen->clip, x, y) && rect_contains(pen->clip, x + width - 1, y))
        canvas_put(pen->canvas, x, y, glyph, style);
    pen->x += width;
    pen->right = code == ' ' ? pen->right : max_int(pen->right, pen->x);
    pen->bottom = max_int(pen->bottom, pen->y + 1);
}

/* The character as the canvas will get it: a control character becomes several. */
static void spell(uint32_t code, char spelling[12])
{
    char bytes[UTF8_MAX_BYTES + 1] = "";
    utf8_encode(code, bytes);
    utf8_defuse(spelling, 12, bytes);
}

static int width_of(uint32_t code)
{
    if (!utf8_is_control(code))
        return utf8_char_width(code);
    char spelling[12];
    spell(code, spelling);
    return (int)strlen(spelling);
}

void pen_char(Pen *pen, Style style, uint32_t code)
{
    if (!utf8_is_control(code)) {
        put(pen, style, code);
        return;
    }
    char spelling[12];
    spell(code, spelling);
    for (const char *at = spelling; *at; at++)
        put(pen, style, (uint32_t)*at);
}

void pen_repeat(Pen *pen, Style style, uint32_t code, int count)
{
    for (int i = 0; i < count; i++)
        pen_char(pen, style, code);
}

static void write_span(Pen *pen, Style style, const char *text, const char *end)
{
    while (text < end)
        pen_char(pen, style, utf8_next(&text));
}

void pen_text(Pen *pen, Style style, const char *text)
{
    write_span(pen, style, text, text + strlen(text));
}

void pen_printf(Pen *pen, Style style, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    pen_text(pen, style, text_string(&text));
    text_free(&text);
}

/* The end of the longest start of the text that fits the width, within its first line or not. */
static const char *fitting(const char *text, int width, bool stop_at_line_feed)
{
    for (const char *next = text; *next && !(stop_at_line_feed && *next == '\n'); text = next) {
        width -= width_of(utf8_next(&next));
        if (width < 0)
            break;
    }
    return text;
}

/* A name such as hmajority9 that does not fit has one short form, wherever there is room for that.
 */
enum { SHORT_NAME_STEM = 4 };

/* Text as it fits a width: its start, then an ellipsis, a name's last digits or nothing. */
typedef struct {
    const char *kept_end;
    const char *ending;
} Shortened;

static Shortened cut(const char *text, int width)
{
    const char *end = fitting(text, width, false);
    if (!*end)
        return (Shortened){end, ""};
    return (Shortened){fitting(text, width - 1, false), width > 0 ? "…" : ""};
}

static Shortened cut_name(const char *name, int width)
{
    const char *digits = name + strlen(name);
    while (digits > name && strlen(digits) < 3 && is_digit(digits[-1]))
        digits--;
    const int count = (int)strlen(digits);
    const bool one_word = name + strspn(name, "abcdefghijklmnopqrstuvwxyz") == digits;
    if (count > 0 && width > count && utf8_width(name) > width)
        return (Shortened){
            fitting(name, min_int(width - count, one_word ? SHORT_NAME_STEM : width), false),
            digits};
    return cut(name, width);
}

static void write_shortened(Pen *pen, Style style, const char *text, Shortened shown)
{
    write_span(pen, style, text, shown.kept_end);
    pen_text(pen, style, shown.ending);
}

void pen_cut(Pen *pen, Style style, const char *text, int width)
{
    write_shortened(pen, style, text, cut(text, width));
}

void pen_name(Pen *pen, Style style, const char *name, int width)
{
    const int end = pen->x + max_int(width, 0);
    write_shortened(pen, style, name, cut_name(name, width));
    pen_repeat(pen, style, ' ', end - pen->x);
}

static void spell_name(Text *out, const char *name, int width)
{
    const Shortened shown = cut_name(name, width);
    text_add_bytes(out, name, (size_t)(shown.kept_end - name));
    text_add(out, shown.ending);
}

bool pen_names_look_alike(const char *a, const char *b, int width)
{
    Text first = {0};
    Text second = {0};
    spell_name(&first, a, width);
    spell_name(&second, b, width);
    const bool alike = strcmp(text_string(&first), text_string(&second)) == 0;
    text_free(&first);
    text_free(&second);
    return alike;
}

void pen_right(Pen *pen, Style style, const char *text, int end)
{
    pen->x = end - utf8_width(text);
    pen_text(pen, style, text);
}

/* Where the first line of wrapped text ends. */
static const char *line_end(const char *text, int width)
{
    const char *end = fitting(text, width, true);
    if (!*end || *end == '\n')
        return end;
    for (const char *space = end; space > text; space--)
        if (*space == ' ')
            return space;
    if (end == text)
        utf8_next(&end);
    return end;
}

static const char *next_line(const char *end)
{
    return end + (*end == '\n' ? 1 : strspn(end, " "));
}

void pen_wrap(Pen *pen, Style style, const char *text)
{
    const int indent = pen->x;
    const int width = min_int(pen_room(pen), max_int(READABLE_WIDTH - indent, READABLE_WIDTH / 2));
    do {
        const char *end = line_end(text, width);
        pen->x = indent;
        write_span(pen, style, text, end);
        pen_newline(pen);
        text = next_line(end);
    } while (*text);
}

void pen_wrapf(Pen *pen, Style style, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    pen_wrap(pen, style, text_string(&text));
    text_free(&text);
}

int wrapped_height(const char *text, int width)
{
    int lines = 0;
    for (; *text; lines++)
        text = next_line(line_end(text, min_int(width, READABLE_WIDTH)));
    return lines;
}

void pen_heading(Pen *pen, const char *text)
{
    pen_move(pen, 0, pen->y + (pen->x > 0) + (pen->y > 0));
    pen_text(pen, bold(ROLE_ACCENT), text);
    pen_newline(pen);
}

void pen_bar(Pen *pen, Style style, double share, int width)
{
    const int end = pen->x + width;
    const int halves = share > 0 ? clamp_int((int)(share * 2 * width + 0.5), 1, 2 * width) : 0;
    pen_repeat(pen, style, U'━', (halves + 1) / 2);
    pen_repeat(pen, plain(ROLE_BORDER), U'─', end - pen->x);
}

void pen_frame(Pen *pen, Rect rect, Style style, bool heavy)
{
    const uint32_t *glyphs = heavy ? U"┏━┓┃ ┃┗━┛" : U"╭─╮│ │╰─╯";
    for (int y = 0; y < rect.height; y++) {
        const uint32_t *row = glyphs + (y == 0 ? 0 : y == rect.height - 1 ? 6 : 3);
        pen_move(pen, rect.x, rect.y + y);
        pen_char(pen, style, row[0]);
        pen_repeat(pen, row[1] == ' ' ? plain(ROLE_TEXT) : style, row[1], rect.width - 2);
        pen_char(pen, style, row[2]);
    }
}
