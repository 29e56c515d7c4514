/* A Boolean task's truth, answers and errors as pictures. */
#include <math.h>

#include "base/utf8.h"
#include "report/explain/answer_text.h"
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
    return (Pixels){bits, 1 << map->across, 1 << map->down, map->absent};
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
    const Exhibit *exhibit;
    const InputMap *map;
    const int *inputs;
    int count;
    int stride;               /* in pixels, from one of its places to the next */
    const InputGroup *number; /* if they are all its digits */
    int last;                 /* the place of that number's last value */
    bool offset;              /* the rows have its higher digits, to which these are added */
} Axis;

static Axis axis_of(const Exhibit *exhibit, const InputMap *map, bool down)
{
    Axis axis = {exhibit, map, map->axes + (down ? 0 : map->down), down ? map->down : map->across,
                 .stride = down ? 1 << map->across : 1};
    const InputGroup *number = axis.count ? input_map_number(map->names, axis.inputs[0]) : NULL;
    if (!number || number != input_map_number(map->names, axis.inputs[axis.count - 1]))
        return axis;
    axis.number = number;
    axis.offset = !down && map->down && number == input_map_number(map->names, axis.inputs[-1]);
    axis.last = (1 << axis.count) - 1;
    while (axis.last > 0 && bits_get(map->absent, axis.last * axis.stride))
        axis.last--;
    return axis;
}

/* Gives "" for a number's further digits. */
static void add_bit_name(Text *out, const Axis *axis, int bit)
{
    const int input = axis->inputs[bit];
    const InputGroup *number = input_map_number(axis->map->names, input);
    if (number)
        text_add(out, bit && number == input_map_number(axis->map->names, axis->inputs[bit - 1])
                          ? ""
                          : number->name);
    else if (axis->map->blocks && input % BLOCK_BITS == 0)
        text_printf(out, "block%d", input / BLOCK_BITS + 1);
    else
        literal_print(out, app_notation(axis->exhibit->app, &axis->exhibit->app->subject.store),
                      literal_of(input, false));
}

/* The value at a place on an axis of one number. */
static void add_tick(Text *out, const Axis *axis, int place)
{
    Instance instance = *axis->exhibit->example;
    input_map_move(axis->map, place * axis->stride, &instance);
    text_clear(out);
    if (axis->offset && group_is_number(axis->number))
        text_printf(out, "+%.0f",
                    ldexp(place, axis->inputs[axis->count - 1] - axis->number->first));
    else
        group_add_value(out, axis->number, instance.bits);
}

/* It is left out, and not cut, unless it is a name. */
static void draw_in_gutter(Pen *pen, int row, const Text *text, bool name)
{
    const int width = min_int(utf8_width(text_string(text)), pen->width);
    pen_move(pen, 0, row);
    if (!name && width < utf8_width(text_string(text)))
        return;
    pen_repeat(pen, plain(ROLE_MUTED), U' ', pen->width - width);
    pen_cut(pen, plain(ROLE_MUTED), text_string(text), width);
}

static void draw_row_labels(const Exhibit *exhibit, const InputMap *map, Pen *pen)
{
    const Axis axis = axis_of(exhibit, map, true);
    Text names[MAP_BITS + 1] = {{0}};
    int count = 0;
    for (int bit = 0; bit < axis.count; bit++) {
        add_bit_name(&names[count], &axis, bit);
        count += names[count].length > 0;
    }
    const bool listed = axis.number && axis.number->kind == GROUP_VALUES && axis.last < pen->height;
    const int rows =
        axis.number ? ((axis.last + 1) * pen->height - 1) / (1 << axis.count) + 1 : pen->height;
    const int shown = listed ? -1 : min_int(count, rows - 1);
    for (int i = 0; i <= shown; i++) {
        if (i == shown || (i == shown - 1 && shown < count)) {
            text_clear(&names[i]);
            text_add(&names[i], i == shown ? "↓" : "…");
        }
        draw_in_gutter(pen, (rows - shown - 1) / 2 + i, &names[i], true);
    }
    for (int place = 0; axis.number && (listed || rows > 3) && place <= axis.last;
         place += listed ? 1 : max_int(1, axis.last)) {
        add_tick(names, &axis, place);
        draw_in_gutter(pen,
                       listed  ? place * pen->height >> axis.count
                       : place ? rows - 1
                               : 0,
                       names, axis.number->kind == GROUP_VALUES);
    }
    for (int i = 0; i < COUNT_OF(names); i++)
        text_free(&names[i]);
}

/* The pen is at the first map's left edge. */
static void draw_column_labels(const Exhibit *exhibit, const InputMap *map, Pen *pen, int width)
{
    const Axis axis = axis_of(exhibit, map, false);
    const int left = pen->x;
    Text names = {0};
    Text ticks[2] = {{0}};
    for (int bit = 0; bit < axis.count; bit++) {
        const size_t before = names.length;
        add_bit_name(&names, &axis, bit);
        text_add(&names, names.length > before ? " " : "");
    }
    text_add(&names, "→");
    if (axis.number) {
        width = ((axis.last + 1) * width - 1) / (1 << axis.count) + 1;
        add_tick(&ticks[0], &axis, 0);
        add_tick(&ticks[1], &axis, axis.last);
    }
    const int ends = utf8_width(text_string(&ticks[0])) + utf8_width(text_string(&ticks[1]));
    const int spare = width - utf8_width(text_string(&names));
    if (axis.number && spare >= ends + 2) {
        pen_text(pen, plain(ROLE_MUTED), text_string(&ticks[0]));
        const int after = pen->x;
        pen_right(pen, plain(ROLE_MUTED), text_string(&ticks[1]), left + width);
        pen->x = after + (spare - ends) / 2;
    } else {
        if (axis.number)
            text_printf(&names, " %s to %s", text_string(&ticks[0]), text_string(&ticks[1]));
        pen->x = left + (axis.number ? 0 : max_int(0, spare / 2));
    }
    pen_cut(pen, plain(ROLE_MUTED), text_string(&names), pen_room(pen));
    text_free(&names);
    text_free(&ticks[0]);
    text_free(&ticks[1]);
}

static void draw_key(const InputMap *map, Pen *pen)
{
    const Numeral pixels = numeral_grouped(map->present);
    if (map->whole)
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

void draw_truth_map(Exhibit *exhibit, Pen *pen)
{
    InputMap map;
    Rect rect = lay_out(exhibit, &map, pen->width - GUTTER - 1, pen->height - 1);
    input_map_paint(&map, &exhibit->problem, NULL, NO_TASK, exhibit->example);
    rect.x = GUTTER + 1;
    Pen part = pen_within(pen, (Rect){0, 0, GUTTER, rect.height});
    draw_row_labels(exhibit, &map, &part);
    part = pen_within(pen, rect);
    pixels_draw(&part, pixels_of(&map, map.truth), plain(task_role(exhibit->task)), U'·');
    pen_move(pen, rect.x, rect.height);
    draw_column_labels(exhibit, &map, pen, rect.width);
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
