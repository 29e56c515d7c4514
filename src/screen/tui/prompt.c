#include "screen/tui/prompt.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

enum { LONGEST_LINE = 8000 };

void prompt_close(Prompt *prompt)
{
    text_free(&prompt->line);
    *prompt = (Prompt){0};
}

void prompt_open(Prompt *prompt, Prompt wish, const char *text)
{
    prompt_close(prompt);
    *prompt = (Prompt){.submit = wish.submit,
                       .title = wish.title,
                       .advice = wish.advice,
                       .choice = wish.choice,
                       .in_place = wish.in_place,
                       .cursor = strlen(text),
                       .error_at = -1};
    text_add(&prompt->line, text);
}

/* The start of the character before the cursor, or after the one at it. */
static size_t neighbour(const Prompt *prompt, bool after)
{
    const char *line = text_string(&prompt->line);
    size_t at = prompt->cursor;
    if (after ? at == prompt->line.length : at == 0)
        return at;
    do
        at = after ? at + 1 : at - 1;
    while (at > 0 && (line[at] & 0xC0) == 0x80);
    return at;
}

void prompt_replace(Prompt *prompt, size_t from, size_t to, const char *text)
{
    Text line = {0};
    text_add_bytes(&line, text_string(&prompt->line), from);
    text_add(&line, text);
    prompt->cursor = line.length;
    text_add(&line, text_string(&prompt->line) + to);
    text_free(&prompt->line);
    prompt->line = line;
    prompt->error = (MxofError){0};
    prompt->error_at = -1;
    prompt->warned = false;
}

static void insert(Prompt *prompt, uint32_t code)
{
    char bytes[UTF8_MAX_BYTES + 1] = "";
    if (code >= PRESS_SPECIAL || utf8_is_control(code) || prompt->line.length >= LONGEST_LINE)
        return;
    utf8_encode(code, bytes);
    prompt_replace(prompt, prompt->cursor, prompt->cursor, bytes);
}

void prompt_press(Prompt *prompt, Input input, struct App *app)
{
    if (input.pasted) {
        insert(prompt, input.key == PRESS_ENTER || input.key == PRESS_TAB || input.key == 0xA0
                           ? ' '
                           : input.key);
        return;
    }
    switch (input.key) {
    case PRESS_ESCAPE: prompt_close(prompt); break;
    case PRESS_ENTER:
        if (prompt->submit(app, prompt, text_string(&prompt->line)))
            prompt_close(prompt);
        else
            prompt->warned = true;
        break;
    case PRESS_LEFT: prompt->cursor = neighbour(prompt, false); break;
    case PRESS_RIGHT: prompt->cursor = neighbour(prompt, true); break;
    case PRESS_HOME: prompt->cursor = 0; break;
    case PRESS_END: prompt->cursor = prompt->line.length; break;
    case PRESS_BACKSPACE:
        prompt_replace(prompt, neighbour(prompt, false), prompt->cursor, "");
        break;
    case PRESS_DELETE: prompt_replace(prompt, prompt->cursor, neighbour(prompt, true), ""); break;
    case PRESS_CTRL_U: prompt_replace(prompt, 0, prompt->cursor, ""); break;
    default: insert(prompt, input.key);
    }
}

static int column_of(const Prompt *prompt, size_t byte)
{
    const char *line = text_string(&prompt->line);
    return utf8_width(line) - utf8_width(line + byte);
}

void prompt_draw_line(const Prompt *prompt, const Pen *on, int error_at)
{
    Pen pen = *on;
    for (int y = 0; y <= (error_at >= 0); y++) {
        pen_move(&pen, 0, y);
        pen_repeat(&pen, plain(ROLE_TEXT), ' ', pen.width);
    }
    const int cursor = column_of(prompt, prompt->cursor);
    pen.left -= max_int(0, cursor - pen.width + 2);
    pen_move(&pen, 0, 0);
    pen_text(&pen, bold(ROLE_TEXT), text_string(&prompt->line));
    const char *under = text_string(&prompt->line) + prompt->cursor;
    pen.x = cursor;
    pen_char(&pen, reversed_if(plain(ROLE_TEXT), true), *under ? utf8_next(&under) : ' ');
    if (error_at < 0)
        return;
    pen_move(&pen, column_of(prompt, (size_t)min_int(error_at, (int)prompt->line.length)), 1);
    pen_char(&pen, bold(ROLE_BAD), '^');
}

void prompt_draw(const Prompt *prompt, Canvas *canvas)
{
    const bool failed = prompt->error.status != MXOF_OK;
    const char *remark = failed ? prompt->error.message : prompt->advice;
    const int height = min_int(canvas->height, 4 + wrapped_height(remark, canvas->width - 4));
    const Rect box = {0, canvas->height - height, canvas->width, height};
    Pen pen = pen_on(canvas, canvas_rect(canvas));
    pen_frame(&pen, box, plain(ROLE_ACCENT), true);
    pen_move(&pen, 2, box.y);
    pen_printf(&pen, bold(ROLE_ACCENT), " %s ", prompt->title);
    pen.y = canvas->height - 1;
    pen_right(&pen, plain(ROLE_MUTED), " Enter accepts, Esc cancels ", box.width - 1);

    pen = pen_on(canvas, rect_inset(box, 2, 1));
    pen.y = 2;
    pen_wrap(&pen, plain(failed ? ROLE_BAD : ROLE_MUTED), remark);
    prompt_draw_line(prompt, &pen, prompt->error_at);
}
