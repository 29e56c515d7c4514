/* A Boolean task's truth, answers and errors as pictures. */
#include "base/utf8.h"
#include "screen/draw/pixels.h"
#include "screen/tui/task/parts.h"
#include "screen/tui/widgets.h"

enum { MAPS = 3, MAP_GAP = 3, GUTTER = 7 };

static int bits_within(int pixels)
{
    int bits = 0;
    while (2 << bits <= pixels)
        bits++;
    return bits;
}

/* The map stands beside the answer and its check, so once there is an answer it is of that. */
static Predictor predictor_of(const Exhibit *exhibit)
{
    const AnswerFinding *finding = app_answer(exhibit->app, exhibit->task);
    Predictor predictor = exhibit->vote;
    if (finding) {
        predictor.method = &answer_method;
        predictor.answers[exhibit->task] = &finding->answer;
    }
    return predictor;
}

/* Returns the cells that it takes: as square as its pixels allow. */
static Rect lay_out(const Exhibit *exhibit, InputMap *map, int width, int height)
{
    const int across = pixels_across(&exhibit->app->display);
    const int most_down = bits_within(max_int(height, 1) * PIXELS_DOWN);
    const int most_across = bits_within(max_int(width, 1) * across);
    input_map_init(map, &exhibit->spec, &exhibit->problem, most_down, most_across);
    const int side = min_int(1 << most_down, (1 << most_across) / across);
    return (Rect){0, 0, max_int(side, (1 << map->across) / across),
                  max_int(1, max_int(side, 1 << map->down) / PIXELS_DOWN)};
}

static void paint(Exhibit *exhibit, InputMap *map)
{
    const Predictor predictor = predictor_of(exhibit);
    input_map_paint(map, &exhibit->problem, &predictor, exhibit->task, exhibit->example);
}

static Pixels pixels_of(const InputMap *map, const uint64_t *bits)
{
    return (Pixels){bits, 1 << map->across, 1 << map->down};
}

static void mark_example(Exhibit *exhibit, Pen *pen, const InputMap *map)
{
    const int width = 1 << map->across;
    const int height = 1 << map->down;
    const int pixel = input_map_find(map, exhibit->example);
    pen_move(pen, (2 * (pixel % width) + 1) * pen->width / (2 * width),
             (2 * (pixel / width) + 1) * pen->height / (2 * height));
    pen_char(pen, bold(ROLE_WARNING), U'◆');
    for (int cell = 0; cell < pen->width * pen->height; cell++) {
        const Rect rect = {cell % pen->width, cell / pen->width, 1, 1};
        int picked = rect.y * height / pen->height * width + rect.x * width / pen->width;
        /* Of the pixels in one cell, a wrong one is the one that was meant. */
        for (int i = 0, corner = picked; i < 4; i++) {
            const int each =
                corner + i / 2 * width * (height > pen->height) + i % 2 * (width > pen->width);
            picked = bits_get(map->errors, each) ? each : picked;
        }
        pen_mark(pen, rect, ITEM_PIXEL + picked);
    }
}

/* The bits of a row's number, or of a column's. */
typedef struct {
    const int *inputs;
    int count;
    const InputGroup *number; /* if they are just its digits */
} Axis;

static Axis axis_of(const Exhibit *exhibit, const int *inputs, int count)
{
    const InputGroup *number = count ? input_map_number(exhibit->spec.names, inputs[0]) : NULL;
    const bool whole = number && number->count == count && inputs[count - 1] == number->first;
    return (Axis){inputs, count, whole ? number : NULL};
}

static void add_bit_name(Text *out, const Exhibit *exhibit, const InputMap *map, int input)
{
    if (map->blocks && input % BLOCK_BITS == 0)
        text_printf(out, "block%d", input / BLOCK_BITS + 1);
    else
        literal_print(out, app_notation(exhibit->app, &exhibit->book->store),
                      literal_of(input, false));
}

static void draw_row_labels(const Exhibit *exhibit, const InputMap *map, Pen *pen)
{
    const Axis axis = axis_of(exhibit, map->axes, map->down);
    const int names = axis.number ? 1 : min_int(axis.count, pen->height - 1);
    for (int i = 0; i <= names; i++) {
        Text name = {0};
        if (i == names || (i == names - 1 && !axis.number && names < axis.count))
            text_add(&name, i == names ? "↓" : "…");
        else if (axis.number)
            text_add(&name, axis.number->name);
        else
            add_bit_name(&name, exhibit, map, axis.inputs[i]);
        const int width = min_int(utf8_width(text_string(&name)), pen->width);
        pen_move(pen, pen->width - width, (pen->height - names - 1) / 2 + i);
        pen_cut(pen, plain(ROLE_MUTED), text_string(&name), width);
        text_free(&name);
    }
    for (int end = 0; axis.number && pen->height > 3 && end < 2; end++) {
        pen_move(pen, 0, end * (pen->height - 1));
        pen_printf(pen, plain(ROLE_MUTED), "%*d", pen->width, end * ((1 << axis.count) - 1));
    }
}

/* The pen is at the first map's left edge. */
static void draw_column_labels(const Exhibit *exhibit, const InputMap *map, Pen *pen, int width)
{
    const Axis axis = axis_of(exhibit, map->axes + map->down, map->across);
    const int left = pen->x;
    Text names = {0};
    for (int i = 0; !axis.number && i < axis.count; i++) {
        add_bit_name(&names, exhibit, map, axis.inputs[i]);
        text_add(&names, " ");
    }
    text_printf(&names, axis.number ? "%s →" : "%s→", axis.number ? axis.number->name : "");
    const int spare = width - utf8_width(text_string(&names));
    if (axis.number && spare >= 8) {
        pen_text(pen, plain(ROLE_MUTED), "0");
        pen_right(pen, plain(ROLE_MUTED), numeral_grouped((1 << axis.count) - 1).text,
                  left + width);
    }
    pen->x = left + max_int(0, spare / 2);
    pen_cut(pen, plain(ROLE_MUTED), text_string(&names), pen_room(pen));
    text_free(&names);
}

static void draw_key(const InputMap *map, Pen *pen)
{
    const Numeral pixels = numeral_grouped(input_map_pixels(map));
    if (map->down + map->across == map->inputs)
        pen_wrapf(pen, plain(ROLE_MUTED), "All %s inputs, lit for class 1. ◆ is the example.",
                  pixels.text);
    else
        pen_wrapf(pen, plain(ROLE_MUTED),
                  "A slice of %s inputs around the example ◆, lit for class 1.", pixels.text);
}

Rect lay_out_maps(const Exhibit *exhibit, InputMap *map, int width, int height)
{
    return lay_out(exhibit, map, (width - GUTTER - MAP_GAP * (MAPS - 1)) / MAPS, height - 1);
}

void draw_maps(Exhibit *exhibit, Pen *pen, int height)
{
    InputMap *map = &(InputMap){0};
    Rect rect = lay_out_maps(exhibit, map, pen->width, height);
    paint(exhibit, map);
    const uint64_t *const pictures[MAPS] = {map->truth, map->answers, map->errors};
    const Role roles[MAPS] = {ROLE_MUTED, task_role(exhibit->task), ROLE_BAD};
    rect.y = pen->y + 1;
    rect.x = GUTTER;
    Pen gutter = pen_within(pen, (Rect){0, rect.y, GUTTER - 1, rect.height});
    draw_row_labels(exhibit, map, &gutter);
    pen_move(pen, GUTTER, rect.y + rect.height);
    draw_column_labels(exhibit, map, pen, rect.width);
    for (int i = 0; i < MAPS; i++, rect.x += rect.width + MAP_GAP) {
        pen_move(pen, rect.x, rect.y - 1);
        if (i < MAPS - 1)
            pen_text(pen, bold(ROLE_TEXT),
                     !i                                               ? "The truth"
                     : predictor_of(exhibit).method == &answer_method ? "Its answer"
                                                                      : "Its rules' vote");
        else
            pen_printf(pen, bold(map->wrong ? ROLE_BAD : ROLE_GOOD), "%s wrong",
                       map->wrong ? numeral_grouped(map->wrong).text : "None");
        Pen picture = pen_within(pen, rect);
        pixels_draw(&picture, pixels_of(map, pictures[i]), plain(roles[i]), U'·');
        mark_example(exhibit, &picture, map);
    }
    if (pen->width - rect.x >= 12) {
        Pen key = pen_within(pen, (Rect){rect.x, rect.y, pen->width - rect.x, rect.height});
        draw_key(map, &key);
    }
    pen_move(pen, 0, rect.y + rect.height + 1);
    if (pen->width - rect.x < 12)
        draw_key(map, pen);
}

int draw_small_map(Exhibit *exhibit, Pen *pen)
{
    InputMap map;
    const Rect rect = lay_out(exhibit, &map, pen->width, pen->height);
    paint(exhibit, &map);
    Pen picture = pen_within(pen, rect);
    pixels_draw(&picture, pixels_of(&map, map.answers), plain(task_role(exhibit->task)), U'·');
    return rect.width;
}
