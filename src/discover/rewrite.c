#include "discover/rewrite.h"

#include <string.h>

Literal formula_of_two(FragmentStore *store, Operator op, Literal a, Literal b)
{
    if (a == NO_LITERAL || b == NO_LITERAL)
        return NO_LITERAL;
    if (op == OP_OR)
        return formula_flip_if(formula_of_two(store, OP_AND, literal_not(a), literal_not(b)), true);
    if (literal_is_constant(a) && !literal_is_constant(b))
        return formula_of_two(store, op, b, a);
    if (literal_is_constant(b))
        return op == OP_XOR ? literal_flip_if(a, b == ALWAYS_1) : b == ALWAYS_1 ? a : b;
    if (literal_fragment(a) == literal_fragment(b))
        return op == OP_XOR ? literal_of_constant(a != b) : a == b ? a : ALWAYS_0;
    return store_join(store, op, a, b);
}

/* By halves, so that a long list leaves little behind in the store. */
static Literal join_all(FragmentStore *store, Operator op, const Literal *operands, int count)
{
    if (count == 1)
        return *operands;
    const Literal first = join_all(store, op, operands, count / 2);
    return formula_of_two(store, op, first,
                          join_all(store, op, operands + count / 2, count - count / 2));
}

static Literal choice_of(FragmentStore *store, Literal selector, Literal low, Literal high)
{
    if (low == NO_LITERAL || high == NO_LITERAL)
        return NO_LITERAL;
    if (literal_is_constant(selector) || low == high)
        return selector == ALWAYS_1 ? high : low;
    if (low == literal_not(high))
        return formula_of_two(store, OP_XOR, selector, low);
    if (literal_is_constant(low))
        return formula_of_two(store, low == ALWAYS_1 ? OP_OR : OP_AND,
                              literal_flip_if(selector, low == ALWAYS_1), high);
    if (literal_is_constant(high) ||
        selector != fragment_readable(store, literal_fragment(selector)))
        return choice_of(store, literal_not(selector), high, low);
    const bool negated = literal_negated(low);
    const Literal three[] = {selector, literal_flip_if(low, negated),
                             literal_flip_if(high, negated)};
    return formula_flip_if(store_apply(store, OP_MUX, three, 3), negated);
}

/* A wide MUX as nested ones. */
static Literal choices_of(FragmentStore *store, const Literal *selectors, int count,
                          const Literal *choices)
{
    if (count == 1)
        return choice_of(store, *selectors, choices[0], choices[1]);
    const Literal low = choices_of(store, selectors + 1, count - 1, choices);
    return choice_of(store, *selectors, low,
                     choices_of(store, selectors + 1, count - 1, choices + (1 << (count - 1))));
}

static void negate_all(Literal *operands, int count)
{
    for (int i = 0; i < count; i++)
        operands[i] = literal_not(operands[i]);
}

static int first_constant(const Literal *operands, int count)
{
    int at = 0;
    while (at < count && !literal_is_constant(operands[at]))
        at++;
    return at;
}

/* An odd number of voters may all be negated, and then the first of them is not. */
static Literal majority_of(FragmentStore *store, Literal *voters, int count)
{
    if (count <= 2)
        return join_all(store, OP_AND, voters, count);
    int at = first_constant(voters, count);
    if (at < count && (voters[at] == ALWAYS_1) != count % 2) {
        voters[at] = voters[count - 1];
        return majority_of(store, voters, count - 1);
    }
    if (count % 2 == 0)
        return at < count ? NO_LITERAL : store_apply(store, OP_MAJ, voters, count);
    if (at == count) {
        at = 0;
        for (int i = 1; i < count; i++)
            if (fragment_compare(store, literal_fragment(voters[i]), literal_fragment(voters[at])) <
                0)
                at = i;
        if (!literal_negated(voters[at]))
            return store_apply(store, OP_MAJ, voters, count);
    }
    negate_all(voters, count);
    return formula_flip_if(literal_is_constant(voters[at])
                               ? majority_of(store, voters, count)
                               : store_apply(store, OP_MAJ, voters, count),
                           true);
}

Literal formula_of(FragmentStore *store, Operator op, Literal *operands, int count)
{
    for (int i = 0; i < count; i++)
        if (operands[i] == NO_LITERAL)
            return NO_LITERAL;
    if (op == OP_MAJ)
        return majority_of(store, operands, count);
    if (op != OP_MUX)
        return join_all(store, op, operands, count);
    const int selectors = multiplexer_address_bits(count);
    if (count != selectors + (1 << selectors))
        return NO_LITERAL;
    return selectors == 1 || first_constant(operands, count) < count
               ? choices_of(store, operands, selectors, operands + selectors)
               : store_apply(store, OP_MUX, operands, count);
}

Literal formula_rewrite(FragmentStore *store, Literal formula, Substitute *substitute,
                        void *context)
{
    if (formula == NO_LITERAL || literal_is_constant(formula))
        return formula;
    const int id = literal_fragment(formula);
    if (store_is_leaf(store, id))
        return formula_flip_if(substitute(context, id), literal_negated(formula));
    const Fragment fragment = store->fragments[id];
    Literal operands[MAX_LEAVES];
    operands[0] = formula;
    for (int i = 0; i < fragment.arity; i++)
        if ((operands[i] = formula_rewrite(store, store_operands(store, id)[i], substitute,
                                           context)) == NO_LITERAL)
            return NO_LITERAL;
    if (fragment.op <= OP_XOR &&
        memcmp(operands, store_operands(store, id), (size_t)fragment.arity * sizeof *operands) == 0)
        return formula;
    return formula_flip_if(formula_of(store, fragment.op, operands, fragment.arity),
                           literal_negated(formula));
}

int leaf_size(const FragmentStore *store, int fragment)
{
    if (!leaf_is_test(store, fragment))
        return 1;
    int size = 0;
    for (const char *at = store_concept_name(store, fragment); *at;) {
        const size_t length = name_length(at);
        at += length;
        size += length > 0 && *at != '(';
        at += length == 0;
    }
    return size;
}

static void add_size(const FragmentStore *store, int id, int *size)
{
    const bool plain = id < store->attributes || leaf_is_test(store, id);
    *size += plain ? leaf_size(store, id) : 0;
    for (int i = 0; !plain && i < store->fragments[id].arity && *size < MAX_LEAVES; i++)
        add_size(store, literal_fragment(store_operands(store, id)[i]), size);
}

int formula_size(const FragmentStore *store, int fragment)
{
    int size = 0;
    add_size(store, fragment, &size);
    return size;
}
