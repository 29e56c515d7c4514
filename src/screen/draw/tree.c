#include "screen/draw/tree.h"

#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/utf8.h"
#include "learner/fragment/expression.h"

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

static Role role_of_root(const FragmentStore *store, Literal literal)
{
    const Operator op = store->fragments[literal_fragment(literal)].op;
    return op == OP_ATTRIBUTE || op == OP_CONCEPT ? ROLE_TEXT : ROLE_OPERATOR;
}

static Style style_of(Role role)
{
    return role == ROLE_TEXT ? plain(role) : bold(role);
}

void tree_draw_root(Pen *pen, Notation notation, Literal literal, int width, bool selected)
{
    Text label = {0};
    add_label(&label, notation, literal);
    pen_cut(pen, reversed_if(style_of(role_of_root(notation.store, literal)), selected),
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

/* A node of a diagram: of a CF, or of the arithmetic within one of its leaves. */
typedef struct Twig {
    const char *label;
    Role role;
    int fragment; /* NO_FRAGMENT within a leaf */
    int count;
    struct Twig *first, *next;
} Twig;

static Twig *new_twig(Arena *arena, Text *label, Role role, int fragment)
{
    Twig *twig = arena_alloc(arena, 1, sizeof *twig);
    if (!twig)
        give_up("out of memory");
    *twig = (Twig){arena_text(arena, text_string(label)), role, .fragment = fragment};
    text_free(label);
    return twig;
}

static void add_twig(Twig *parent, Twig *child)
{
    Twig **end = &parent->first;
    while (*end)
        end = &(*end)->next;
    *end = child;
    parent->count++;
}

static Twig *grow_arithmetic(Arena *arena, const FormulaNames *names, const Expression *tree);

/* A long sum is one node, and so is a long product. */
static void add_operands(Arena *arena, const FormulaNames *names, Twig *twig,
                         const Expression *tree)
{
    const bool regroups = tree->kind == EXPRESSION_ADD || tree->kind == EXPRESSION_MULTIPLY;
    for (int i = 0; i < tree->count; i++) {
        if (regroups && tree->operands[i]->kind == tree->kind)
            add_operands(arena, names, twig, tree->operands[i]);
        else
            add_twig(twig, grow_arithmetic(arena, names, tree->operands[i]));
    }
}

static Twig *grow_arithmetic(Arena *arena, const FormulaNames *names, const Expression *tree)
{
    const bool leaf =
        tree->count == 0 || tree->kind == EXPRESSION_NAME ||
        (expression_syntax[tree->kind].precedence == BINDS_PREFIX && tree->height == 1);
    Text label = {0};
    if (leaf)
        expression_print(&label, names, tree);
    else
        text_add(&label, expression_syntax[tree->kind].spellings[0]);
    Twig *twig = new_twig(arena, &label, leaf ? ROLE_TEXT : ROLE_OPERATOR, NO_FRAGMENT);
    if (!leaf)
        add_operands(arena, names, twig, tree);
    return twig;
}

/* With the scenario's names at hand, a test is read back from its text and drawn in full. */
static Twig *grow(Arena *arena, Notation notation, Literal literal)
{
    const Shape shape = shape_inward(notation.store, literal);
    Text label = {0};
    add_label(&label, notation, literal);
    Twig *twig = new_twig(arena, &label, role_of_root(notation.store, literal), shape.fragment);
    for (int i = 0; i < shape.arity; i++)
        add_twig(twig, grow(arena, notation, shape_operand(notation.store, shape, i)));
    if (shape.op != OP_CONCEPT || !notation.parts)
        return twig;
    literal_print(&label, without_parts(notation), literal);
    const Expression *test =
        expression_parse(arena, notation.parts, text_string(&label), &(int){0}, &(MxofError){0});
    text_free(&label);
    if (test && expression_is_comparison(test)) {
        twig = grow_arithmetic(arena, notation.parts, test);
        twig->fragment = shape.fragment;
    }
    return twig;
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

static Span draw_diagram(Pen *pen, const Twig *twig, int left, int row, TreeInk ink)
{
    const Role own = ink.role_of && twig->fragment != NO_FRAGMENT
                         ? ink.role_of(twig->fragment, ink.context)
                         : ROLE_TEXT;
    ink.role = own == ROLE_TEXT ? ink.role : own;
    const int width = min_int(utf8_width(twig->label), LONGEST_LABEL);
    Span span = {left + width, left + width / 2};
    int *stems = must_alloc((size_t)twig->count + 1, sizeof *stems);
    int x = left + (twig->count == 1 ? width / 2 : 0);
    int i = 0;
    for (const Twig *each = twig->first; each; each = each->next, i++) {
        const Span child = draw_diagram(pen, each, x, row + 2, ink);
        stems[i] = child.stem;
        join_stems(pen, row + 1, stems[max_int(i - 1, 0)], child.stem, i == 0, !each->next);
        span = (Span){child.end, (stems[0] + child.stem) / 2};
        x = child.end + SIBLING_GAP;
    }
    uint32_t joint = U'┴';
    for (i = 0; i < twig->count; i++)
        joint = stems[i] != span.stem ? joint : twig->count == 1 ? U'│' : U'┼';
    free(stems);
    pen_move(pen, span.stem, row + 1);
    if (twig->count > 0)
        pen_char(pen, plain(ROLE_BORDER), joint);
    pen_move(pen, span.stem - width / 2, row);
    pen_cut(pen,
            ink.role == ROLE_TEXT ? style_of(twig->role)
                                  : reversed_if(bold(ink.role), own != ROLE_TEXT),
            twig->label, LONGEST_LABEL);
    span.end = twig->count == 1 ? max_int(span.end, pen->x) : span.end;
    return span;
}

void tree_draw_inked(Pen *pen, Notation notation, Literal literal, TreeInk ink)
{
    Arena arena = {0};
    draw_diagram(pen, grow(&arena, notation, literal), pen->x, pen->y, ink);
    pen_move(pen, 0, pen->bottom);
    arena_free(&arena);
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

static void add_dot_node(Text *out, const Twig *twig, int *nodes)
{
    const int node = (*nodes)++;
    text_printf(out, "  n%d [shape=%s, label=", node, twig->count ? "ellipse" : "box");
    dot_add_text(out, twig->label);
    text_add(out, "];\n");
    for (const Twig *each = twig->first; each; each = each->next) {
        text_printf(out, "  n%d -> n%d;\n", node, *nodes);
        add_dot_node(out, each, nodes);
    }
}

void tree_to_dot(Text *out, Notation notation, Literal literal)
{
    int nodes = 0;
    text_add(out, "digraph cf {\n  ordering=out;\n  node [fontname=\"sans-serif\"];\n  edge "
                  "[arrowhead=none];\n");
    Arena arena = {0};
    add_dot_node(out, grow(&arena, notation, literal), &nodes);
    arena_free(&arena);
    text_add(out, "}\n");
}
