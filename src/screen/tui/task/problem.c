/* A Boolean problem as a diagram: an example's bits, what their groups come to, and the class. */
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/utf8.h"
#include "learner/fragment/formula.h"
#include "report/explain/answer_text.h"
#include "screen/draw/tree.h"
#include "screen/tui/task/parts.h"

enum { LONGEST_INPUT = 12, LONGEST_NUMBER = 62 };

/* The values that the problem's top level reads: its inputs, or its blocks' parities. */
typedef struct {
    ProblemKind kind;
    int stride, count;
    bool values[MAX_BITS];
    int address_bits, chosen; /* of a multiplexer */
} TopLevel;

const char *problem_sentence(const Exhibit *exhibit)
{
    static const char *const sentences[] = {
        [PROBLEM_MULTIPLEXER] = "The first bits are an address. The bit there is the class.",
        [PROBLEM_PARITY] = "Is the number of 1s even?",
        [PROBLEM_MAJORITY] = "Are more than half of the bits 1?",
        [PROBLEM_CARRY] = "Does adding two binary numbers overflow?",
        [PROBLEM_HIERARCHICAL_MULTIPLEXER] =
            "Blocks of 3 are even or odd. The address picks a block.",
        [PROBLEM_HIERARCHICAL_PARITY] = "Is an even number of the blocks of 3 even?",
        [PROBLEM_HIERARCHICAL_MAJORITY] = "Are most of the blocks of 3 even?",
        [PROBLEM_HIERARCHICAL_CARRY] =
            "Blocks of 3 are the digits of two numbers. Do they overflow?",
        [PROBLEM_ADDER] = "Add two numbers, whose digits alternate. Is the top digit 1?",
        [PROBLEM_FORMULA] = "",
        [PROBLEM_DATA] = "Is a row of this class?",
        [PROBLEM_CALLBACK] = "A program fed it its examples."};
    return sentences[exhibit->spec.kind];
}

static int64_t number_at(const TopLevel *top, int first, int digits)
{
    int64_t number = 0;
    for (int i = first; i < first + digits; i++)
        number = 2 * number + top->values[i];
    return number;
}

static TopLevel top_level_of(const Exhibit *exhibit)
{
    const ProblemSpec *spec = &exhibit->spec;
    const bool blocks = problem_is_hierarchical(spec->kind);
    TopLevel top = {problem_top_level(spec->kind), blocks ? BLOCK_BITS : 1, .chosen = -1};
    top.count = spec->bits / top.stride;
    for (int i = 0; i < top.count; i++) {
        top.values[i] = blocks;
        for (int a = i * top.stride; a < (i + 1) * top.stride; a++)
            top.values[i] ^= bits_get(exhibit->example->bits, a);
    }
    if (top.kind == PROBLEM_MULTIPLEXER) {
        top.address_bits = multiplexer_address_bits(top.count);
        top.chosen = top.address_bits + (int)number_at(&top, 0, top.address_bits);
    }
    return top;
}

static void add_substituted(Text *out, const Exhibit *exhibit)
{
    const Problem *problem = &exhibit->problem;
    AttributeName *values = must_alloc((size_t)problem->attributes, sizeof *values);
    for (int a = 0; a < problem->attributes; a++)
        values[a].holds = bits_get(exhibit->example->bits, a) ? "1" : "0";
    literal_print(out, (Notation){&problem->formula_store, .names = values}, problem->formula);
    free(values);
}

/* A piece of the formula as the number that it comes to on the example, if that is not too long. */
static const Expression *evaluated(const Exhibit *exhibit, Arena *arena, const Expression *piece)
{
    Text text = {0};
    FragmentStore store;
    expression_print(&text, exhibit->spec.names, piece);
    must(store_init(&store, exhibit->spec.bits));
    const Number number = formula_parse_number(&store, exhibit->spec.names, text_string(&text),
                                               &(int){0}, &(MxofError){0});
    BatchBits *values = must_alloc((size_t)store.count, sizeof *values);
    instance_spread(exhibit->example, store.attributes, values);
    store_evaluate(&store, values, 0);
    const bool known = number.width > 0 && number.width <= LONGEST_NUMBER;
    text_clear(&text);
    text_printf(&text, "%lld", known ? number_value(&number, values, 0) : 0);
    const Expression *value =
        known ? expression_parse(arena, NULL, text_string(&text), &(int){0}, &(MxofError){0})
              : piece;
    free(values);
    store_free(&store);
    text_free(&text);
    must(value != NULL);
    return value;
}

/* Such as "green == red", for `colour == red`. */
static const Expression *compared(const Exhibit *exhibit, Arena *arena, const InputGroup *group,
                                  int value, ExpressionKind sign)
{
    struct {
        Expression test, sides[2];
        const Expression *operands[2];
    } *made = arena_alloc(arena, 1, sizeof *made);
    if (!made)
        give_up("out of memory");
    int own = 0;
    while (own + 1 < group->count && !bits_get(exhibit->example->bits, group->first + own))
        own++;
    for (int i = 0; i < 2; i++) {
        made->sides[i] = (Expression){EXPRESSION_NAME, .name = group->values[i ? value : own]};
        made->operands[i] = &made->sides[i];
    }
    made->test = (Expression){sign, 2, .operands = made->operands};
    return &made->test;
}

/* Puts the example's values in place of the names and counts. */
static const Expression *substituted(const Exhibit *exhibit, Arena *arena, const Expression *tree)
{
    const Expression *input = tree->kind == EXPRESSION_NOT ? tree->operands[0] : tree;
    const InputGroup *group =
        input->kind == EXPRESSION_INPUT ? names_group_of(exhibit->spec.names, input->index) : NULL;
    if (group && group->values)
        return compared(exhibit, arena, group, input->index - group->first,
                        input == tree ? EXPRESSION_EQUAL : EXPRESSION_UNEQUAL);
    if (tree->count == 0 || tree->kind == EXPRESSION_NAME || tree->kind == EXPRESSION_COUNT)
        return evaluated(exhibit, arena, tree);
    for (int i = 0; i < tree->count; i++)
        tree->operands[i] = substituted(exhibit, arena, tree->operands[i]);
    return tree;
}

/* Such as "1900 % 4 == 0", or "5 + 9 = 14; its bit 2". */
static void add_arithmetic(Text *out, const Exhibit *exhibit)
{
    const ProblemSpec *spec = &exhibit->spec;
    Arena arena = {0};
    const Expression *tree =
        expression_parse(&arena, spec->names, spec->formula, &(int){0}, &(MxofError){0});
    must(tree != NULL);
    const Expression *whole = spec->output ? evaluated(exhibit, &arena, tree) : NULL;
    expression_print(out, spec->names, substituted(exhibit, &arena, tree));
    if (whole && whole != tree) {
        text_add(out, " = ");
        expression_print(out, NULL, whole);
    }
    if (whole)
        text_printf(out, "; its bit %d", spec->output - 1);
    arena_free(&arena);
}

static void add_reasoning(Text *out, const Exhibit *exhibit, const TopLevel *top)
{
    const char *unit = top->stride > 1 ? "block" : "bit";
    const int half = top->count / 2;
    int ones = 0;
    for (int i = 0; i < top->count; i++)
        ones += top->values[i];
    if (top->kind == PROBLEM_MULTIPLEXER)
        text_printf(out, "Address %d picks the %s at ▲", top->chosen - top->address_bits, unit);
    else if (exhibit->spec.table)
        text_add(out, bits_get(exhibit->problem.specified.words, 0)
                          ? "By the table"
                          : "The table leaves this input free");
    else if (top->kind == PROBLEM_FORMULA &&
             (exhibit->spec.output || exhibit->problem.formula_store.has_concepts ||
              exhibit->spec.names->group_count))
        add_arithmetic(out, exhibit);
    else if (top->kind == PROBLEM_FORMULA)
        add_substituted(out, exhibit);
    else if (top->kind == PROBLEM_ADDER)
        text_printf(out, "%d + %d + a carry of %d", top->values[top->count - 2],
                    top->values[top->count - 1],
                    top->values[top->count - 2] ^ top->values[top->count - 1] ^ exhibit->truth);
    else if (top->kind != PROBLEM_CARRY)
        text_printf(out, "%d of %d %ss are 1", ones, top->count, unit);
    else if (half > LONGEST_NUMBER)
        text_add(out, exhibit->truth ? "The sum overflows" : "The sum fits");
    else
        text_printf(out, "%lld + %lld %s %d binary digits", (long long)number_at(top, 0, half),
                    (long long)number_at(top, half, half), exhibit->truth ? "overflows" : "fits in",
                    half);
}

static void add_input_name(Text *out, const Exhibit *exhibit, int input)
{
    text_clear(out);
    literal_print(out, app_notation(exhibit->app, &exhibit->book->store), literal_of(input, false));
}

/* The address and each of two numbers get a colour, and a gap after them. */
static int group_of(const TopLevel *top, int unit)
{
    return top->kind == PROBLEM_CARRY ? unit >= top->count / 2 : unit >= top->address_bits;
}

static void draw_input(const Exhibit *exhibit, Pen *pen, Rect rect, int input, bool selected)
{
    const bool value = bits_get(exhibit->example->bits, input);
    Text name = {0};
    add_input_name(&name, exhibit, input);
    pen_move(pen, rect.x + max_int(0, rect.width - utf8_width(text_string(&name)) + 1) / 2, rect.y);
    pen_cut(pen, selected ? bold(ROLE_ACCENT) : plain(ROLE_MUTED), text_string(&name), rect.width);
    text_free(&name);
    pen_move(pen, rect.x + (rect.width - 3 + 1) / 2, rect.y + 1);
    pen_printf(pen,
               reversed_if(selected ? bold(ROLE_ACCENT)
                           : value  ? bold(ROLE_TEXT)
                                    : plain(ROLE_MUTED),
                           selected),
               selected ? "▸%d◂" : "[%d]", value);
    pen_mark(pen, rect, ITEM_INPUT + input);
}

static void draw_under_unit(const TopLevel *top, Pen *pen, Rect rect, int unit)
{
    const bool address = unit < top->address_bits;
    const Style style =
        unit == top->chosen ? bold(ROLE_GOOD) : plain(address ? ROLE_WARNING : ROLE_TEXT);
    if (top->stride == 1) {
        pen_move(pen, rect.x + rect.width / 2, rect.y);
        pen_text(pen, style, unit == top->chosen ? "▲" : address ? "a" : "");
        return;
    }
    pen_move(pen, rect.x, rect.y);
    pen_char(pen, plain(ROLE_BORDER), U'╰');
    pen_repeat(pen, plain(ROLE_BORDER), U'─', rect.width - 2);
    pen_char(pen, plain(ROLE_BORDER), U'╯');
    pen->x = rect.x + (rect.width - 6) / 2;
    pen_printf(pen, style, "%s%s", top->values[unit] ? "even 1" : "odd 0",
               unit == top->chosen ? "▲" : "");
}

static int input_width(const Exhibit *exhibit)
{
    Text name = {0};
    int width = 3;
    for (int input = 0; input < exhibit->spec.bits; input++) {
        add_input_name(&name, exhibit, input);
        width = max_int(width, min_int(utf8_width(text_string(&name)), LONGEST_INPUT));
    }
    text_free(&name);
    return width;
}

/* Where not all fit, those around the selected one. */
static void draw_units(const Exhibit *exhibit, const TopLevel *top, Pen *pen, int selected)
{
    const int width = input_width(exhibit);
    const int unit_width = top->stride * (width + 1);
    const int fitting = clamp_int((pen->width - 4) / unit_width, 1, top->count);
    const int first = clamp_int(selected / top->stride - fitting / 2, 0, top->count - fitting);
    const int y = pen->y;
    for (int unit = first; unit < first + fitting; unit++) {
        const int x =
            1 + (unit - first) * unit_width + 2 * (group_of(top, unit) - group_of(top, first));
        for (int i = 0; i < top->stride; i++)
            draw_input(exhibit, pen, (Rect){x + i * (width + 1), y, width, 2},
                       unit * top->stride + i, unit * top->stride + i == selected);
        draw_under_unit(top, pen, (Rect){x, y + 2, unit_width - 1, 1}, unit);
    }
    pen_move(pen, 0, y + 1);
    pen_text(pen, plain(ROLE_MUTED), first > 0 ? "…" : "");
    pen_right(pen, plain(ROLE_MUTED), first + fitting < top->count ? "…" : "", pen->width);
    pen_move(pen, 0, y + 2 + (top->stride > 1 || top->chosen >= 0));
}

static int cell_width(const InputGroup *group, int member)
{
    return 2 + (group->kind == GROUP_VALUES ? utf8_width(group->values[member]) : 1);
}

/* Such as "year = 1900". A board or a single bit has only its name. */
static void add_caption(Text *out, const InputGroup *group, const uint64_t *bits)
{
    const bool valued = group->kind != GROUP_BOARD && group->count > 1;
    text_printf(out, valued ? "%s = " : "%s", group->name);
    if (valued)
        group_add_value(out, group, bits);
}

static Rect size_of_group(const Exhibit *exhibit, const InputGroup *group)
{
    const int columns = group->columns ? group->columns : group->count;
    Text caption = {0};
    add_caption(&caption, group, exhibit->example->bits);
    int width = 0;
    for (int i = 0; i < columns; i++)
        width += cell_width(group, i);
    width = max_int(width, utf8_width(text_string(&caption)));
    text_free(&caption);
    return (Rect){0, 0, width, 1 + group->count / columns};
}

static void draw_cell(Pen *pen, const InputGroup *group, int member, bool value, bool selected)
{
    const char *face = group->columns ? (value ? "●" : " ") : value ? "1" : "0";
    pen_mark(pen, (Rect){pen->x, pen->y, cell_width(group, member), 1},
             ITEM_INPUT + group->first + member);
    pen_printf(pen,
               selected ? bold(ROLE_ACCENT)
               : value  ? bold(ROLE_TEXT)
                        : plain(ROLE_MUTED),
               selected                  ? "▸%s◂"
               : group->values && !value ? " %s "
                                         : "[%s]",
               group->values ? group->values[member] : face);
}

/* A board by rows, a number with its highest digit first, and named values side by side. */
static void draw_group(const Exhibit *exhibit, const InputGroup *group, Pen *pen, Rect rect,
                       int selected)
{
    Text caption = {0};
    add_caption(&caption, group, exhibit->example->bits);
    pen_move(pen, rect.x, rect.y);
    pen_text(pen, plain(group->columns || group->count == 1 ? ROLE_MUTED : ROLE_TEXT),
             text_string(&caption));
    text_free(&caption);
    for (int place = 0; place < group->count; place++) {
        const int i = group_is_number(group) ? group->count - 1 - place : place;
        const int input = group->first + i;
        if (place % (group->columns ? group->columns : group->count) == 0)
            pen_move(pen, rect.x, pen->y + 1);
        draw_cell(pen, group, i, bits_get(exhibit->example->bits, input), input == selected);
    }
}

/* For inputs that do not fit as a diagram, such as "a = 7, b = 90210". */
static void draw_captions(const Exhibit *exhibit, Pen *pen)
{
    const FormulaNames *names = exhibit->spec.names;
    Text captions = {0};
    for (int g = 0; names && g < names->group_count; g++) {
        const InputGroup *group = &names->groups[g];
        if (group->kind == GROUP_BOARD || group->first >= exhibit->spec.bits)
            continue;
        text_printf(&captions, captions.length ? ", %s = " : "%s = ", group->name);
        group_add_value(&captions, group, exhibit->example->bits);
    }
    if (captions.length)
        pen_wrap(pen, plain(ROLE_TEXT), text_string(&captions));
    text_free(&captions);
}

/* False, with nothing drawn, unless some inputs are numbers or boards, and all fit side by side. */
static bool draw_groups(const Exhibit *exhibit, Pen *pen, int selected)
{
    enum { GAP = 3, TALLEST = 9, MOST_SHOWN = 24 };
    const FormulaNames *names = exhibit->spec.names;
    if (!names || !names->group_count || exhibit->spec.bits != names->inputs.count)
        return false;
    InputGroup shown[MOST_SHOWN];
    Rect all = {1, pen->y, 0, 0};
    int count = 0;
    for (int input = 0, g = 0; input < names->inputs.count; input += shown[count++].count) {
        if (count == MOST_SHOWN)
            return false;
        shown[count] = g < names->group_count && names->groups[g].first == input
                           ? names->groups[g++]
                           : (InputGroup){names->inputs.words[input], input, 1, .most = 1};
        all.width += size_of_group(exhibit, &shown[count]).width + GAP;
        all.height = max_int(all.height, size_of_group(exhibit, &shown[count]).height);
    }
    if (all.width > pen->width + 1 || all.height > TALLEST)
        return false;
    for (int i = 0; i < count; all.x += size_of_group(exhibit, &shown[i++]).width + GAP)
        draw_group(exhibit, &shown[i], pen, all, selected);
    pen_move(pen, 0, all.y + all.height);
    return true;
}

void draw_worked_example(const Exhibit *exhibit, Pen *pen, int selected)
{
    enum { CONCLUSION_WIDTH = 43 };
    const TopLevel top = top_level_of(exhibit);
    if (!draw_groups(exhibit, pen, selected)) {
        draw_units(exhibit, &top, pen, selected);
        draw_captions(exhibit, pen);
    }
    Text reasoning = {0};
    add_reasoning(&reasoning, exhibit, &top);
    const int room = max_int(pen->width - CONCLUSION_WIDTH, 10);
    const bool own_line =
        exhibit->spec.names->group_count && utf8_width(text_string(&reasoning)) > room;
    formula_draw(pen, text_string(&reasoning), own_line ? pen->width : room, false);
    if (own_line)
        pen_newline(pen);
    text_free(&reasoning);
    if (bits_get(exhibit->problem.specified.words, 0)) {
        pen_printf(pen, bold(ROLE_TEXT), own_line ? "Class %d.  " : ": class %d.  ",
                   exhibit->truth);
        draw_verdict(exhibit, pen);
    }
    pen_newline(pen);
}
