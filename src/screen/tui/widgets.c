#include "screen/tui/widgets.h"

#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "screen/draw/tree.h"

bool cursor_act(Cursor *cursor, Action action, int count, int page)
{
    int index = cursor->index;
    switch (action) {
    case ACTION_UP: index--; break;
    case ACTION_DOWN: index++; break;
    case ACTION_PAGE_UP: index -= max_int(page, 1); break;
    case ACTION_PAGE_DOWN: index += max_int(page, 1); break;
    case ACTION_FIRST: index = 0; break;
    case ACTION_LAST: index = count; break;
    default: return false;
    }
    cursor->index = clamp_int(index, 0, count - 1);
    return true;
}

void cursor_fit(Cursor *cursor, int count, int visible)
{
    visible = max_int(visible, 1);
    cursor->index = clamp_int(cursor->index, 0, count - 1);
    cursor->first = clamp_int(clamp_int(cursor->first, cursor->index - visible + 1, cursor->index),
                              0, count - visible);
}

bool cursor_pick(Cursor *cursor, int item)
{
    const bool again = cursor->index == item;
    cursor->index = item;
    return again;
}

PRINTF_LIKE(4, 0)
static bool note(const Pen *on, const Pane *pane, bool top, const char *format, va_list arguments)
{
    Text text = {0};
    text_vprintf(&text, format, arguments);
    const int width = utf8_width(text_string(&text)) + 2;
    const bool fits =
        width + 3 + (top ? utf8_width(pane->view->title) + 6 : 0) <= pane->frame.width;
    Pen pen = pen_on(on->canvas, pane->frame);
    pen_move(&pen, pen.width - 2 - width, top ? 0 : pen.height - 1);
    if (fits)
        pen_printf(&pen, plain(ROLE_MUTED), " %s ", text_string(&text));
    text_free(&text);
    return fits;
}

void pane_retitle(const Pen *on, const Pane *pane, const char *title)
{
    enum { AFTER_NUMBER = 4 };
    if (pane->frame.width <= AFTER_NUMBER)
        return;
    Pen pen = pen_on(on->canvas, pane->frame);
    const Cell border = *canvas_cell(on->canvas, pane->frame.x + 1, pane->frame.y);
    pen.x = AFTER_NUMBER;
    pen_printf(&pen, canvas_cell(on->canvas, pane->frame.x + pen.x, pane->frame.y)->style, " %s ",
               title);
    pen_repeat(&pen, border.style, border.code, utf8_width(pane->view->title) - utf8_width(title));
}

bool pick_task(App *app, Pane *pane, int task)
{
    (void)pane;
    const bool again = app->subject.task == task;
    app->subject.task = task;
    return again;
}

bool pane_note(const Pen *on, const Pane *pane, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool fits = note(on, pane, true, format, arguments);
    va_end(arguments);
    return fits;
}

bool pane_footnote(const Pen *on, const Pane *pane, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool fits = note(on, pane, false, format, arguments);
    va_end(arguments);
    return fits;
}

bool draw_if_room(Pen *pen, Style style, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    const bool fits = utf8_width(text_string(&text)) <= pen_room(pen);
    if (fits)
        pen_text(pen, style, text_string(&text));
    text_free(&text);
    return fits;
}

void draw_scrollbar(const Pen *on, const Pane *pane, int first, int visible, int count)
{
    if (count <= visible)
        return;
    Pen pen = pen_on(on->canvas, rect_inset(pane->frame, 0, 1));
    const int length = max_int(1, pen.height * visible / count);
    const int top = (pen.height - length) * first / (count - visible);
    for (int y = top; y < top + length; y++) {
        pen_move(&pen, pen.width - 1, y);
        pen_char(&pen, plain(pane->active ? ROLE_ACCENT : ROLE_MUTED), U'┃');
    }
}

void draw_marker(Pen *pen, bool selected)
{
    pen_char(pen, bold(ROLE_ACCENT), selected ? U'▸' : ' ');
}

void draw_task(Pen *pen, const Snapshot *snapshot, int task)
{
    pen_text(pen, bold(task_role(task)), task_name(snapshot, task));
}

void draw_task_in(Pen *pen, const Snapshot *snapshot, int task, int width, bool selected)
{
    pen_name(pen, reversed_if(bold(task_role(task)), selected), task_name(snapshot, task), width);
}

void draw_task_right(Pen *pen, const Snapshot *snapshot, int task, int width)
{
    const int used = min_int(width - 1, utf8_width(task_name(snapshot, task)));
    pen->x += width - used;
    draw_task_in(pen, snapshot, task, used, false);
}

int task_name_width(const Snapshot *snapshot, int limit)
{
    int width = 0;
    for (int task = 0; task < snapshot->task_count; task++)
        width = max_int(width, utf8_width(task_name(snapshot, task)));
    return min_int(width, limit);
}

bool task_names_fit(const Snapshot *snapshot, int width)
{
    enum { SHORTEST_CUT_NAME = 5 };
    if (task_name_width(snapshot, width + 1) <= width)
        return true;
    for (int task = 0; task < snapshot->task_count; task++)
        for (int other = 0; other < task; other++)
            if (pen_names_look_alike(task_name(snapshot, task), task_name(snapshot, other), width))
                return false;
    return width >= SHORTEST_CUT_NAME;
}

void draw_stages(Pen *pen, const char *const *names, int count, int current)
{
    for (int each = 0; each < count; each++) {
        const int left = pen->x;
        if (pen->width >= 72 || each == current)
            pen_printf(pen,
                       reversed_if(each <= current ? bold(ROLE_ACCENT) : plain(ROLE_MUTED),
                                   each == current),
                       " %s ", names[each]);
        if (each + 1 < count)
            pen_char(pen, plain(ROLE_BORDER), U'→');
        pen_mark(pen, (Rect){left, 0, pen->x - left, 1}, each);
    }
    pen_move(pen, 0, 2);
}

void draw_buttons(Pen *pen, const char *const *labels, int selected)
{
    for (int each = 0; labels[each]; each++) {
        const int left = pen->x;
        pen_printf(pen, reversed_if(bold(ROLE_ACCENT), each == selected),
                   each == selected ? "▸%s◂" : "[%s]", labels[each]);
        pen_mark(pen, (Rect){left, pen->y, pen->x - left, 1}, each);
        pen->x++;
    }
    pen_newline(pen);
}

Style heat_style(const Canvas *canvas, float value)
{
    return canvas->shaded ? (Style){ROLE_CONTRAST, (uint8_t)heat_role(value), 0} : plain(ROLE_TEXT);
}

uint32_t heat_shade(float value)
{
    return U"·░▒▓█"[clamp_int((int)(value * 4 + 0.7F), 0, 4)];
}

void draw_placeholder(Pen *pen, const char *text)
{
    const int width = clamp_int(utf8_width(text), 1, min_int(pen->width - 2, 76));
    const int height = wrapped_height(text, width);
    Pen inner = pen_within(pen, (Rect){(pen->width - width) / 2,
                                       max_int(0, (pen->height - height) / 2), width, height});
    pen_wrap(&inner, plain(ROLE_MUTED), text);
}

Numeral numeral_fitness(float fitness)
{
    Numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, fitness < 0.99995F ? "%.4f" : " %.3f",
             (double)fitness);
    memmove(numeral.text, numeral.text + 1, strlen(numeral.text));
    return numeral;
}

void draw_condition(const App *app, Pen *pen, const RuleBook *book, const Rule *rule, int width,
                    bool selected)
{
    if (!pen_shows(pen, 1))
        return;
    Text text = {0};
    conjunction_print(&text, app_notation(app, &book->store), rule->condition);
    formula_draw(pen, text_string(&text), width, selected);
    text_free(&text);
}

void draw_fate(Pen *pen, const Transfer *transfer)
{
    switch (transfer->fate) {
    case FATE_ADOPTED: pen_text(pen, bold(ROLE_GOOD), "✓ adopted"); break;
    case FATE_IN_RULES: pen_text(pen, plain(ROLE_WARNING), "○ in rules"); break;
    case FATE_DROPPED: pen_text(pen, plain(ROLE_MUTED), "× dropped"); break;
    }
}
