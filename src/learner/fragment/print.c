#include "learner/fragment/print.h"

#include <stdlib.h>
#include <string.h>

#include "learner/fragment/pieces.h"

/* For each sign of a fragment, its best shape and the number of negations that this shows. */
typedef struct {
    Shape shape[2];
    int negations[2];
} Spellings;

bool leaf_is_test(const FragmentStore *store, int fragment)
{
    return store->fragments[fragment].op == OP_CONCEPT &&
           comparison_sign(store_concept_name(store, fragment));
}

int fragment_behind_names(const FragmentStore *store, int fragment)
{
    while (store->fragments[fragment].op == OP_CONCEPT && !leaf_is_test(store, fragment))
        fragment = literal_fragment(*store_operands(store, fragment));
    return fragment;
}

static Spellings spell(const FragmentStore *store, int id);

static void spell_and(const FragmentStore *store, int id, Spellings *best)
{
    int as_and = 0;
    int as_or = 0;
    for (int i = 0; i < store->fragments[id].arity; i++) {
        const Literal operand = store_operands(store, id)[i];
        const Spellings inner = spell(store, literal_fragment(operand));
        as_and += inner.negations[literal_negated(operand)];
        as_or += inner.negations[!literal_negated(operand)];
    }
    for (int negated = 0; negated < 2; negated++) {
        /* An outer negation must save more than itself, since it brings parentheses. */
        const bool use_or = negated ? as_or <= as_and + 2 : as_or + 2 < as_and;
        Shape *shape = &best->shape[negated];
        shape->op = use_or ? OP_OR : OP_AND;
        shape->negated = use_or != negated;
        best->negations[negated] = (use_or ? as_or : as_and) + shape->negated;
    }
}

/* Each operand takes its cheaper sign. If the parity is then wrong, the cheapest flip mends it. */
static void spell_xor(const FragmentStore *store, int id, Spellings *best)
{
    int total = 0;
    bool parity = false;
    int free_flip = -1;
    for (int i = 0; i < store->fragments[id].arity; i++) {
        const Spellings inner = spell(store, literal_fragment(store_operands(store, id)[i]));
        parity ^= inner.negations[1] < inner.negations[0];
        total += min_int(inner.negations[0], inner.negations[1]);
        if (inner.negations[0] == inner.negations[1])
            free_flip = i;
    }
    best->shape[parity].negated = false;
    best->negations[parity] = total;
    best->shape[!parity].negated = free_flip < 0;
    best->shape[!parity].flipped = free_flip;
    best->negations[!parity] = total + (free_flip < 0);
}

static int first_choice(const FragmentStore *store, int id)
{
    return store->fragments[id].op == OP_MUX ? multiplexer_address_bits(store->fragments[id].arity)
                                             : 0;
}

/* Negating all choices of a MUX negates it, and so does negating an odd number of voters. */
static void spell_function(const FragmentStore *store, int id, Spellings *best)
{
    const Fragment *fragment = &store->fragments[id];
    int inside[2] = {0, 0};
    for (int i = 0; i < fragment->arity; i++) {
        const Literal operand = store_operands(store, id)[i];
        const Spellings inner = spell(store, literal_fragment(operand));
        inside[0] += inner.negations[literal_negated(operand)];
        inside[1] += inner.negations[literal_negated(operand) != (i >= first_choice(store, id))];
    }
    const bool invertible = fragment->op == OP_MUX || fragment->arity % 2;
    for (int negated = 0; negated < 2; negated++) {
        const bool inverted = invertible && inside[1] + !negated < inside[0] + negated;
        best->shape[negated].inverted = inverted;
        best->shape[negated].negated = inverted != negated;
        best->negations[negated] = inside[inverted] + (inverted != negated);
    }
}

static Spellings spell(const FragmentStore *store, int id)
{
    const Fragment *fragment = &store->fragments[id];
    const Shape plain = {fragment->op, false, store_is_leaf(store, id) ? 0 : fragment->arity,
                         id,           -1,    false};
    Spellings best = {{plain, plain}, {0, 1}};
    best.shape[1].negated = true;
    if (fragment->op == OP_AND)
        spell_and(store, id, &best);
    if (fragment->op == OP_XOR)
        spell_xor(store, id, &best);
    if (fragment->op == OP_MUX || fragment->op == OP_MAJ)
        spell_function(store, id, &best);
    return best;
}

Shape shape_of(const FragmentStore *store, Literal literal)
{
    return spell(store, literal_fragment(literal)).shape[literal_negated(literal)];
}

Shape shape_inward(const FragmentStore *store, Literal literal)
{
    Shape shape = shape_of(store, literal);
    if (!shape.negated || shape.arity == 0 || (shape.op == OP_MAJ && shape.arity % 2 == 0))
        return shape;
    shape.negated = false;
    if (shape.op == OP_XOR)
        shape.flipped = 0;
    else if (shape.op == OP_AND || shape.op == OP_OR)
        shape.op = shape.op == OP_AND ? OP_OR : OP_AND;
    else
        shape.inverted = !shape.inverted;
    return shape;
}

Literal fragment_readable(const FragmentStore *store, int fragment)
{
    const Spellings spellings = spell(store, fragment);
    return literal_of(fragment, spellings.negations[1] < spellings.negations[0]);
}

Literal shape_operand(const FragmentStore *store, Shape shape, int index)
{
    const Literal operand = store_operands(store, shape.fragment)[index];
    if (shape.op != OP_XOR)
        return literal_flip_if(
            operand,
            shape.op == OP_OR || (shape.inverted && index >= first_choice(store, shape.fragment)));
    return literal_flip_if(fragment_readable(store, literal_fragment(operand)),
                           index == shape.flipped);
}

const char *shape_label(Shape shape)
{
    static const char *const labels[] = {
        [OP_AND] = "AND", [OP_XOR] = "XOR", [OP_OR] = "OR", [OP_MUX] = "MUX", [OP_MAJ] = "MAJ"};
    return shape.negated ? "NOT MAJ" : labels[shape.op];
}

/* Where an operand stands. Beside a ^, a comparison is easily misread without brackets. */
typedef enum { ALONE, AMONG_OTHERS, BESIDE_XOR } Place;

static void print_attribute(Text *out, const AttributeName *names, Shape shape, Place place)
{
    const AttributeName *name = names ? &names[shape.fragment] : NULL;
    if (!name)
        text_printf(out, "%sD%d", shape.negated ? "!" : "", shape.fragment);
    else if (!shape.negated || name->fails)
        text_printf(
            out, place == BESIDE_XOR && name->fails && strstr(name->holds, " == ") ? "(%s)" : "%s",
            shape.negated ? name->fails : name->holds);
    else
        text_printf(out, strchr(name->holds, ' ') && *name->holds != '`' ? "!(%s)" : "!%s",
                    name->holds);
}

/* A comparison is negated by its sign. */
static void print_name(Text *out, const char *name, bool negated, Place place)
{
    static const char *const opposites[] = {"== ", "!= ", "<= ", "> ", ">= ", "< "};
    const char *sign = comparison_sign(name);
    int found = 0;
    while (sign && found < COUNT_OF(opposites) &&
           strncmp(sign, opposites[found], strlen(opposites[found])) != 0)
        found++;
    if (!sign || found == COUNT_OF(opposites))
        text_printf(out, negated ? "!%s" : "%s", name);
    else
        text_printf(out, place == BESIDE_XOR ? "(%.*s%s%s)" : "%.*s%s%s", (int)(sign - name), name,
                    opposites[found ^ negated], sign + strlen(opposites[found]));
}

/* A comparison takes over an XOR's negation at no cost. */
static Shape shape_in_text(Notation notation, Literal literal)
{
    const Shape shape = shape_of(notation.store, literal);
    for (int i = 0; shape.op == OP_XOR && shape.negated && !notation.terse && i < shape.arity; i++)
        if (leaf_is_test(notation.store, literal_fragment(shape_operand(notation.store, shape, i))))
            return (Shape){OP_XOR, false, shape.arity, shape.fragment, i, false};
    return shape;
}

static void print(Text *out, Notation notation, Literal literal, Place place);

static void print_operands(Text *out, Notation notation, Shape shape)
{
    static const char *const signs[] = {
        [OP_AND] = " & ", [OP_XOR] = " ^ ", [OP_OR] = " | ", [OP_MUX] = ", ", [OP_MAJ] = ", "};
    const bool function = shape.op == OP_MUX || shape.op == OP_MAJ;
    const Place place = function                                ? ALONE
                        : shape.op == OP_XOR && !notation.terse ? BESIDE_XOR
                                                                : AMONG_OTHERS;
    const bool ranked =
        notation.leaves.rank && !function && store_reads_concepts(notation.store, shape.fragment);
    Piece *pieces = ranked ? calloc((size_t)shape.arity, sizeof *pieces) : NULL;
    out->failed |= ranked && !pieces;
    for (int i = 0; i < shape.arity; i++) {
        const Literal operand = shape_operand(notation.store, shape, i);
        text_add(out, i && !pieces ? signs[shape.op] : "");
        print(pieces ? &pieces[i].text : out, notation, operand, place);
        if (!pieces)
            continue;
        pieces[i].rank = notation.leaves.rank(notation.leaves.context, literal_fragment(operand));
        pieces[i].chains =
            shape.op == OP_AND && leaf_is_test(notation.store, literal_fragment(operand));
    }
    if (pieces)
        pieces_join(out, pieces, shape.arity, signs[shape.op]);
    free(pieces);
}

static void print(Text *out, Notation notation, Literal literal, Place place)
{
    const LeafNaming leaves = notation.leaves;
    if (leaves.resolve && notation.store->fragments[literal_fragment(literal)].op == OP_CONCEPT) {
        literal = leaves.resolve(leaves.context, &notation.store, literal);
        notation.leaves.resolve = NULL;
    }
    const Shape shape = shape_in_text(notation, literal);
    if (shape.op == OP_ATTRIBUTE) {
        print_attribute(out, notation.names, shape, place);
        return;
    }
    bool opposite = shape.negated;
    const char *part = shape.op == OP_CONCEPT ? store_concept_name(notation.store, shape.fragment)
                                              : part_name(notation, literal, &opposite);
    if (part) {
        print_name(out, part, opposite, place);
        return;
    }
    const bool function = shape.op == OP_MUX || shape.op == OP_MAJ;
    const bool bracketed = place != ALONE || shape.negated || function;
    text_add(out, shape.negated ? "!" : "");
    if (bracketed)
        text_add(out, !function ? "(" : shape.op == OP_MUX ? "mux(" : "maj(");
    print_operands(out, notation, shape);
    if (bracketed)
        text_add(out, ")");
}

const char *part_name(Notation notation, Literal literal, bool *negated)
{
    const FormulaNames *names = notation.parts;
    const int id =
        names && names->part_count && literal_fragment(literal) >= notation.store->attributes
            ? store_find(&names->store, notation.store, literal_fragment(literal))
            : NO_FRAGMENT;
    for (int i = 0; id != NO_FRAGMENT && i < names->part_count; i++) {
        *negated = literal_negated(names->parts[i].literal) != literal_negated(literal);
        if (literal_fragment(names->parts[i].literal) == id)
            return names->parts[i].name;
    }
    return NULL;
}

void literal_print(Text *out, Notation notation, Literal literal)
{
    print(out, notation, literal, ALONE);
}

void fragment_print(Text *out, Notation notation, int fragment)
{
    const Literal literal = fragment_readable(notation.store, fragment);
    bool opposite = false;
    const bool named = part_name(notation, literal, &opposite) != NULL;
    print(out, notation, literal_flip_if(literal, named && opposite), ALONE);
}

static bool reads_earlier(const FragmentStore *store, Literal a, Literal b)
{
    const int order = fragment_compare(store, literal_fragment(a), literal_fragment(b));
    return order ? order < 0 : a < b;
}

void conjunction_print(Text *out, Notation notation, Conjunction condition)
{
    const Literal *literals = condition.literals;
    const int count = condition.length;
    if (count == 0)
        text_add(out, "anything");
    for (Literal last = NO_LITERAL;;) {
        Literal next = NO_LITERAL;
        for (int i = 0; i < count; i++)
            if ((last == NO_LITERAL || reads_earlier(notation.store, last, literals[i])) &&
                (next == NO_LITERAL || reads_earlier(notation.store, literals[i], next)))
                next = literals[i];
        if (next == NO_LITERAL)
            return;
        if (last != NO_LITERAL)
            text_add(out, " & ");
        print(out, notation, next, count > 1 ? AMONG_OTHERS : ALONE);
        last = next;
    }
}
