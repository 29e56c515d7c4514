#include "learner/fragment/ternary.h"

#include <math.h>

enum { MOST_TERMS = 256, DEEPEST = 12 };

/* The number of terms for each sign of a fragment. */
typedef struct {
    double when_true, when_false;
} Terms;

/* Ternary rules over attributes that are numbered as they are met. */
typedef struct {
    struct {
        uint64_t cares, ones;
    } terms[MOST_TERMS];
    int count;
} Cover;

typedef struct {
    const FragmentStore *store;
    int attributes[WORD_BITS];
    int attribute_count;
    bool too_large;
} Expansion;

static Terms count_terms(const FragmentStore *store, Literal literal)
{
    const int id = literal_fragment(literal);
    const Fragment *fragment = &store->fragments[id];
    Terms terms =
        fragment->arity ? count_terms(store, store_operands(store, id)[0]) : (Terms){1, 1};
    for (int i = 1; i < fragment->arity; i++) {
        const Terms next = count_terms(store, store_operands(store, id)[i]);
        terms =
            fragment->op == OP_AND
                ? (Terms){terms.when_true * next.when_true, terms.when_false + next.when_false}
                : (Terms){terms.when_true * next.when_false + terms.when_false * next.when_true,
                          terms.when_true * next.when_true + terms.when_false * next.when_false};
    }
    return literal_negated(literal) ? (Terms){terms.when_false, terms.when_true} : terms;
}

static void add_term(Expansion *expansion, Cover *cover, uint64_t cares, uint64_t ones)
{
    int kept = 0;
    for (int i = 0; i < cover->count; i++)
        if (!(cover->terms[i].cares & ~cares) &&
            (ones & cover->terms[i].cares) == cover->terms[i].ones)
            return;
    for (int i = 0; i < cover->count; i++)
        if ((cares & ~cover->terms[i].cares) || (cover->terms[i].ones & cares) != ones)
            cover->terms[kept++] = cover->terms[i];
    expansion->too_large |= kept == MOST_TERMS;
    cover->count = min_int(kept + 1, MOST_TERMS);
    cover->terms[cover->count - 1].cares = cares;
    cover->terms[cover->count - 1].ones = ones;
}

static uint64_t attribute_bit(Expansion *expansion, int attribute)
{
    int index = 0;
    while (index < expansion->attribute_count && expansion->attributes[index] != attribute)
        index++;
    expansion->too_large |= index == WORD_BITS;
    if (expansion->too_large)
        return 0;
    expansion->attributes[index] = attribute;
    expansion->attribute_count = max_int(expansion->attribute_count, index + 1);
    return UINT64_C(1) << index;
}

/* Adds to `out` the terms of `given` AND the literal. */
static void expand(Expansion *expansion, const Cover *given, Literal literal, Cover *out,
                   int depth);

static void expand_operands(Expansion *expansion, const Cover *given, Literal literal, Cover *out,
                            int depth)
{
    const int id = literal_fragment(literal);
    const Fragment *fragment = &expansion->store->fragments[id];
    /* Where the operands so far make the fragment false, and where true. */
    Cover so_far[2];
    so_far[0].count = so_far[1].count = 0;
    so_far[fragment->op == OP_AND] = *given;
    for (int i = 0; i < fragment->arity; i++) {
        const Literal operand = store_operands(expansion->store, id)[i];
        Cover next[2];
        next[0].count = next[1].count = 0;
        for (int value = 0; fragment->op == OP_XOR && value < 4; value++)
            expand(expansion, &so_far[value & 1], literal_flip_if(operand, value < 2),
                   &next[(value & 1) ^ (value >> 1)], depth + 1);
        if (fragment->op == OP_AND && literal_negated(literal)) {
            next[0] = so_far[0];
            expand(expansion, given, literal_not(operand), &next[0], depth + 1);
        } else if (fragment->op == OP_AND) {
            expand(expansion, &so_far[1], operand, &next[1], depth + 1);
        }
        so_far[0] = next[0];
        so_far[1] = next[1];
    }
    const Cover *result = &so_far[!literal_negated(literal)];
    for (int i = 0; i < result->count; i++)
        add_term(expansion, out, result->terms[i].cares, result->terms[i].ones);
}

static void expand(Expansion *expansion, const Cover *given, Literal literal, Cover *out, int depth)
{
    expansion->too_large |= depth > DEEPEST;
    if (expansion->too_large || given->count == 0)
        return;
    if (literal_fragment(literal) >= expansion->store->attributes) {
        expand_operands(expansion, given, literal, out, depth);
        return;
    }
    const uint64_t bit = attribute_bit(expansion, literal_fragment(literal));
    const uint64_t one = literal_negated(literal) ? 0 : bit;
    for (int i = 0; i < given->count; i++)
        if (!(given->terms[i].cares & bit) || (given->terms[i].ones & bit) == one)
            add_term(expansion, out, given->terms[i].cares | bit, given->terms[i].ones | one);
}

static bool repeats_an_attribute(const FragmentStore *store, const Literal *literals, int count)
{
    uint64_t seen[MAX_ATTRIBUTES / WORD_BITS] = {0};
    for (int i = 0; i < count; i++) {
        const int id = literal_fragment(literals[i]);
        for (int leaf = 0; leaf < store->fragments[id].leaves; leaf++) {
            if (bits_get(seen, (int)store_leaves(store, id)[leaf]))
                return true;
            bits_set(seen, (int)store_leaves(store, id)[leaf]);
        }
    }
    return false;
}

/* A MUX, a MAJ or a concept, which only another source can bring into a rule. */
static bool has_function(const FragmentStore *store, int id)
{
    bool found = store->fragments[id].op > OP_XOR;
    for (int i = 0; !found && i < store->fragments[id].arity; i++)
        found = has_function(store, literal_fragment(store_operands(store, id)[i]));
    return found;
}

TernaryCount conjunction_ternary_count(const FragmentStore *store, const Literal *literals,
                                       int count)
{
    for (int i = 0; i < count; i++)
        if (has_function(store, literal_fragment(literals[i])))
            return (TernaryCount){INFINITY, false};
    double product = 1;
    for (int i = 0; i < count; i++)
        product *= count_terms(store, literals[i]).when_true;
    if (!repeats_an_attribute(store, literals, count))
        return (TernaryCount){product, true};

    Expansion expansion = {.store = store};
    Cover cover = {.count = 1};
    for (int i = 0; i < count; i++) {
        Cover next;
        next.count = 0;
        expand(&expansion, &cover, literals[i], &next, 0);
        cover = next;
    }
    return expansion.too_large ? (TernaryCount){product, false} : (TernaryCount){cover.count, true};
}
