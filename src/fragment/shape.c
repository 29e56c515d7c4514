#include "fragment/shape.h"

#include "base/random.h"

typedef struct {
    FragmentStore *store;
    const FragmentStore *from;
    const uint32_t *leaves;
    const int *places;
} Placing;

static Literal place(const Placing *placing, Literal literal)
{
    const int id = literal_fragment(literal);
    const Fragment *fragment = &placing->from->fragments[id];
    if (fragment->op == OP_ATTRIBUTE) {
        int leaf = 0;
        while (placing->leaves[leaf] != (uint32_t)id)
            leaf++;
        return literal_of(placing->places[leaf], literal_negated(literal));
    }
    if (fragment->op > OP_XOR)
        return NO_LITERAL;
    Literal joined = place(placing, store_operands(placing->from, id)[0]);
    for (int i = 1; i < fragment->arity && joined != NO_LITERAL; i++) {
        const Literal next = place(placing, store_operands(placing->from, id)[i]);
        joined = next == NO_LITERAL ? next : store_join(placing->store, fragment->op, joined, next);
    }
    return literal_flip_if(joined, literal_negated(literal) && joined != NO_LITERAL);
}

int shape_place(FragmentStore *store, const FragmentStore *from, int fragment, const int *places)
{
    const Literal placed = place(&(Placing){store, from, store_leaves(from, fragment), places},
                                 literal_of(fragment, false));
    return placed == NO_LITERAL ? NO_FRAGMENT : literal_fragment(placed);
}

uint64_t shape_hash(const FragmentStore *store, int fragment)
{
    if (store_is_leaf(store, fragment))
        return 0;
    uint64_t operands = 0;
    for (int i = 0; i < store->fragments[fragment].arity; i++)
        operands +=
            hash_add(1, shape_hash(store, literal_fragment(store_operands(store, fragment)[i])));
    return hash_add(store->fragments[fragment].op, operands);
}

Literal concepts_unfold(FragmentStore *store, Literal literal)
{
    const int id = literal_fragment(literal);
    const Fragment fragment = store->fragments[id];
    if (fragment.op == OP_CONCEPT)
        return literal_flip_if(*store_operands(store, id), literal_negated(literal));
    if (!store_reads_concepts(store, id))
        return literal;
    Literal operands[MAX_LEAVES];
    operands[0] = literal;
    for (int i = 0; i < fragment.arity; i++)
        if ((operands[i] = concepts_unfold(store, store_operands(store, id)[i])) == NO_LITERAL)
            return NO_LITERAL;
    Literal whole = fragment.op > OP_XOR ? store_apply(store, fragment.op, operands, fragment.arity)
                                         : operands[0];
    for (int i = 1; fragment.op <= OP_XOR && i < fragment.arity && whole != NO_LITERAL; i++)
        whole = store_join(store, fragment.op, whole, operands[i]);
    return literal_flip_if(whole, literal_negated(literal) && whole != NO_LITERAL);
}
