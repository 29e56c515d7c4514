#include "screen/draw/tree.h"

#include <string.h>

#include "base/utf8.h"

enum { SIBLING_GAP = 2, LONGEST_LABEL = 40, DEEPEST_INDENT = 64 };

static void add_label(Text *out, Notation notation, Literal literal)
{
    const Shape shape = shape_inward(notation.store, literal);
    if (shape.arity == 0)
        literal_print(out, notation, literal);
    else
        text_add(out, shape_label(shape));
    bool opposite = false;
    const char *part = part_name(notation, literal, &opposite);
    if (part)
        text_printf(out, " (%s%s)", opposite ? "!" : "", part);
}

static bool is_leaf(const FragmentStore *store, Literal literal)
{
    return store_is_leaf(store, literal_fragment(literal));
}

void tree_draw_root(Pen *pen, Notation notation, Literal literal, int width, bool selected)
{
    Text label = {0};
    add_label(&label, notation, literal);
    const Operator op = notation.store->fragments[literal_fragment(literal)].op;
    pen_cut(pen,
            reversed_if(op == OP_ATTRIBUTE ? plain(ROLE_TEXT)
                                           : bold(op == OP_CONCEPT ? ROLE_GOOD : ROLE_OPERATOR),
                        selected),
            text_string(&label), width);
    text_free(&label);
}

static bool holds_only_leaves(const FragmentStore *store, Literal literal)
{
    const Fragment *fragment = &store->fragments[literal_fragment(literal)];
    return fragment->arity == fragment->leaves;
}

int tree_branch_count(const FragmentStore *store, Literal literal, bool compact)
{
    if (is_leaf(store, literal))
        return 0;
    if (compact && holds_only_leaves(store, literal))
        return 1;
    const int id = literal_fragment(literal);
    int count = store->fragments[id].arity;
    for (int i = 0; i < store->fragments[id].arity; i++) {
        const Literal operand = store_operands(store, id)[i];
        count += compact && holds_only_leaves(store, operand)
                     ? 0
                     : tree_branch_count(store, operand, compact);
    }
    return count;
}

typedef struct {
    Pen *pen;
    Notation notation;
    bool compact;
    int left;
    int end; /* the row after the last */
    TreeNotes notes;
    bool continues[DEEPEST_INDENT];
} Outline;

static void draw_leaves(const Outline *outline, Shape shape)
{
    Text leaves = {0};
    for (int i = 0; i < shape.arity; i++) {
        text_add(&leaves, i > 0 && outline->notation.names ? ", " : " ");
        literal_print(&leaves, outline->notation, shape_operand(outline->notation.store, shape, i));
    }
    pen_cut(outline->pen, plain(ROLE_TEXT), text_string(&leaves), pen_room(outline->pen));
    text_free(&leaves);
}

static void draw_outline(Outline *outline, Literal literal, int depth)
{
    Pen *pen = outline->pen;
    const FragmentStore *store = outline->notation.store;
    const Shape shape = shape_inward(store, literal);
    for (int i = 0; i < shape.arity && pen->y < outline->end && depth < DEEPEST_INDENT; i++) {
        const Literal operand = shape_operand(store, shape, i);
        outline->continues[depth] = i + 1 < shape.arity;
        pen->x = outline->left;
        for (int level = 0; level < depth; level++)
            pen_text(pen, plain(ROLE_BORDER), outline->continues[level] ? "│  " : "   ");
        pen_text(pen, plain(ROLE_BORDER), outline->continues[depth] ? "├─ " : "└─ ");
        tree_draw_root(pen, outline->notation, operand, pen_room(pen), false);
        const bool inline_leaves = outline->compact && holds_only_leaves(store, operand);
        if (inline_leaves)
            draw_leaves(outline, shape_inward(store, operand));
        if (outline->notes.draw)
            outline->notes.draw(pen, literal_fragment(operand), outline->notes.context);
        pen->y++;
        if (!inline_leaves)
            draw_outline(outline, operand, depth + 1);
    }
}

static void draw_branches(Pen *pen, Notation notation, Literal literal, bool compact, int most,
                          TreeNotes notes)
{
    const int count = tree_branch_count(notation.store, literal, compact);
    if (count == 0 || most <= 0)
        return;
    Outline outline = {pen,   notation, compact, pen->x, pen->y + (count > most ? most - 1 : count),
                       notes, {false}};
    if (compact && holds_only_leaves(notation.store, literal)) {
        pen_text(pen, plain(ROLE_BORDER), "└─");
        draw_leaves(&outline, shape_inward(notation.store, literal));
        pen->y++;
        return;
    }
    draw_outline(&outline, literal, 0);
    if (count <= most)
        return;
    pen->x = outline.left;
    pen_printf(pen, plain(ROLE_MUTED), "┊ %d more lines", count - most + 1);
    pen->y++;
}

void tree_draw_branches(Pen *pen, Notation notation, Literal literal, bool compact, int most)
{
    draw_branches(pen, notation, literal, compact, most, (TreeNotes){0});
}

void tree_draw_noted(Pen *pen, Notation notation, Literal literal, int most, TreeNotes notes)
{
    const int left = pen->x;
    tree_draw_root(pen, notation, literal, pen_room(pen), false);
    notes.draw(pen, literal_fragment(literal), notes.context);
    pen_move(pen, left, pen->y + 1);
    draw_branches(pen, notation, literal, true, most - 1, notes);
    pen->x = 0;
}

static int label_width(Notation notation, Literal literal)
{
    Text label = {0};
    add_label(&label, notation, literal);
    const int width = min_int(utf8_width(text_string(&label)), LONGEST_LABEL);
    text_free(&label);
    return width;
}

/* Where a drawn sub-tree ends, and the column of its root. */
typedef struct {
    int end, stem;
} Span;

static void join_stems(Pen *pen, int row, int from, int to, bool first, bool last)
{
    pen_move(pen, from + 1, row);
    pen_repeat(pen, plain(ROLE_BORDER), U'─', to - from - 1);
    pen->x = to;
    pen_char(pen, plain(ROLE_BORDER), first ? U'╭' : last ? U'╮' : U'┬');
}

static Span draw_diagram(Pen *pen, Notation notation, Literal literal, int left, int row,
                         TreeInk ink)
{
    const Role own = ink.role_of ? ink.role_of(literal_fragment(literal), ink.context) : ROLE_TEXT;
    ink.role = own == ROLE_TEXT ? ink.role : own;
    const Shape shape = shape_inward(notation.store, literal);
    const int width = label_width(notation, literal);
    Span span = {left + width, left + width / 2};
    int stems[MAX_LEAVES];
    for (int i = 0, x = left; i < shape.arity; i++) {
        const Span child =
            draw_diagram(pen, notation, shape_operand(notation.store, shape, i), x, row + 2, ink);
        stems[i] = child.stem;
        join_stems(pen, row + 1, stems[max_int(i - 1, 0)], child.stem, i == 0,
                   i == shape.arity - 1);
        span = (Span){child.end, (stems[0] + child.stem) / 2};
        x = child.end + SIBLING_GAP;
    }
    uint32_t joint = U'┴';
    for (int i = 0; i < shape.arity; i++)
        joint = stems[i] == span.stem ? U'┼' : joint;
    pen_move(pen, span.stem, row + 1);
    if (shape.arity > 0)
        pen_char(pen, plain(ROLE_BORDER), joint);
    pen_move(pen, span.stem - width / 2, row);
    Text label = {0};
    add_label(&label, notation, literal);
    if (ink.role == ROLE_TEXT)
        tree_draw_root(pen, notation, literal, LONGEST_LABEL, false);
    else
        pen_cut(pen, reversed_if(bold(ink.role), own != ROLE_TEXT), text_string(&label),
                LONGEST_LABEL);
    text_free(&label);
    return span;
}

void tree_draw_inked(Pen *pen, Notation notation, Literal literal, TreeInk ink)
{
    draw_diagram(pen, notation, literal, pen->x, pen->y, ink);
    pen_move(pen, 0, pen->bottom);
}

void tree_draw_diagram(Pen *pen, Notation notation, Literal literal)
{
    tree_draw_inked(pen, notation, literal, (TreeInk){.role = ROLE_TEXT});
}

void formula_squeeze(Text *formula)
{
    const char *start = text_string(formula);
    if (strpbrk(start, "<=>"))
        return; /* tests on data have spaces of their own */
    Text tight = {0};
    for (const char *at = start; *at; at++)
        if (*at != ' ' || (at[1] != '^' && (at == start || at[-1] != '^')))
            text_add_bytes(&tight, at, 1);
    text_free(formula);
    *formula = tight;
}

void formula_draw(Pen *pen, const char *formula, int width, bool selected)
{
    const int start = pen->x;

    Text tight = {0};
    text_add(&tight, formula);
    if (utf8_width(formula) > width)
        formula_squeeze(&tight);
    pen_cut(pen, reversed_if(plain(ROLE_TEXT), selected), text_string(&tight), width);
    text_free(&tight);
    for (int x = start; x < pen->x && !selected; x++) {
        if (!rect_contains(pen->clip, pen->left + x, pen->top + pen->y))
            continue;
        Cell *cell = canvas_cell(pen->canvas, pen->left + x, pen->top + pen->y);
        if (cell->code == '&' || cell->code == '^' || cell->code == '|')
            cell->style = plain(ROLE_OPERATOR);
        if (cell->code == '(' || cell->code == ')')
            cell->style = plain(ROLE_MUTED);
    }
}

void fragment_draw(Pen *pen, Notation notation, int fragment, int width, bool selected)
{
    Text formula = {0};
    fragment_print(&formula, notation, fragment);
    formula_draw(pen, text_string(&formula), width, selected);
    text_free(&formula);
}

void dot_add_text(Text *out, const char *text)
{
    Text safe = {0};
    text_add_defused(&safe, text);
    text_add(out, "\"");
    for (const char *at = text_string(&safe); *at; at++) {
        if (*at == '"' || *at == '\\')
            text_add(out, "\\");
        /* Graphviz reads HTML entities even in plain strings. */
        text_add_bytes(out, *at == '&' ? "&amp;" : at, *at == '&' ? strlen("&amp;") : 1);
    }
    text_add(out, "\"");
    text_free(&safe);
}

static void add_dot_node(Text *out, Notation notation, Literal literal, int *nodes)
{
    const Shape shape = shape_inward(notation.store, literal);
    const int node = (*nodes)++;
    Text label = {0};
    add_label(&label, notation, literal);
    text_printf(out, "  n%d [shape=%s, label=", node, shape.arity ? "ellipse" : "box");
    dot_add_text(out, text_string(&label));
    text_add(out, "];\n");
    text_free(&label);
    for (int i = 0; i < shape.arity; i++) {
        text_printf(out, "  n%d -> n%d;\n", node, *nodes);
        add_dot_node(out, notation, shape_operand(notation.store, shape, i), nodes);
    }
}

void tree_to_dot(Text *out, Notation notation, Literal literal)
{
    int nodes = 0;
    text_add(out, "digraph cf {\n  ordering=out;\n  node [fontname=\"sans-serif\"];\n  edge "
                  "[arrowhead=none];\n");
    add_dot_node(out, notation, literal, &nodes);
    text_add(out, "}\n");
}
