#include "discover/plain.h"

static bool is_test(const Search *search, int leaf)
{
    const InputGroup *group =
        leaf < search->store.attributes ? names_group_of(search->names, leaf) : NULL;
    return group ? group->kind == GROUP_VALUES : leaf_is_test(&search->store, leaf);
}

static bool is_of_tests(const Search *search, Literal formula)
{
    const FragmentStore *store = &search->store;
    const int id = literal_fragment(formula);
    if (id >= store->count)
        return false;
    if (store_is_leaf(store, id))
        return is_test(search, id);
    bool all = true;
    for (int i = 0; all && i < store->fragments[id].arity; i++)
        all = is_of_tests(search, store_operands(store, id)[i]);
    return all;
}

static bool exclude_each_other(Search *search, Literal a, Literal b)
{
    if (!is_of_tests(search, a) || !is_of_tests(search, b))
        return false;
    const Literal both = formula_of_two(&search->store, OP_AND, a, b);
    if (both == NO_LITERAL)
        return false;
    ExampleSet values;
    search_values(search, both, &values);
    const Counts counts = search_count(search, &values);
    return counts.of[0] + counts.of[1] == 0;
}

static Literal plain_xor(Search *search, Literal a, Literal b)
{
    for (int signs = 0; signs < 4; signs++) {
        const Literal first = formula_flip_if(a, signs & 1);
        const Literal second = formula_flip_if(b, signs & 2);
        if (exclude_each_other(search, first, second))
            return formula_flip_if(formula_of_two(&search->store, OP_OR, first, second),
                                   signs == 1 || signs == 2);
    }
    return NO_LITERAL;
}

static Literal plain_parity(Search *search, Literal *operands, int count)
{
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++) {
            const Literal either = plain_xor(search, operands[i], operands[j]);
            if (either == NO_LITERAL)
                continue;
            operands[i] = either;
            operands[j] = operands[count - 1];
            return plain_parity(search, operands, count - 1);
        }
    return formula_of(&search->store, OP_XOR, operands, count);
}

static Literal plain_vote(Search *search, Literal *three)
{
    FragmentStore *store = &search->store;
    for (int i = 0; i < 6; i++) {
        const bool against = i >= 3;
        const Literal a = formula_flip_if(three[i % 3], against);
        const Literal b = formula_flip_if(three[(i + 1) % 3], against);
        const Literal c = formula_flip_if(three[(i + 2) % 3], against);
        if (exclude_each_other(search, a, b))
            return formula_flip_if(
                formula_of_two(store, OP_AND, c, formula_of_two(store, OP_OR, a, b)), against);
    }
    return formula_of(store, OP_MAJ, three, 3);
}

Literal formula_plain(Search *search, Literal formula)
{
    FragmentStore *store = &search->store;
    const int id = literal_fragment(formula);
    if (!search->names || id >= store->count || store_is_leaf(store, id))
        return formula;
    const Fragment fragment = store->fragments[id];
    Literal operands[MAX_LEAVES] = {0};
    bool changed = false;
    int tests = 0;
    for (int i = 0; i < fragment.arity; i++) {
        operands[i] = formula_plain(search, store_operands(store, id)[i]);
        changed |= operands[i] != store_operands(store, id)[i];
        tests += is_of_tests(search, operands[i]);
    }
    if (!changed && tests < 2)
        return formula;
    const Literal plain = fragment.op == OP_XOR ? plain_parity(search, operands, fragment.arity)
                          : fragment.op == OP_MAJ && fragment.arity == 3
                              ? plain_vote(search, operands)
                              : formula_of(store, fragment.op, operands, fragment.arity);
    return plain == NO_LITERAL ? formula : literal_flip_if(plain, literal_negated(formula));
}
