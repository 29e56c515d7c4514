#include "learner/fragment/shape.h"

#include "learner/fragment/print.h"

static Literal combine(FragmentStore *store, Operator op, const Literal *operands, int count,
                       bool negated)
{
    Literal whole = op > OP_XOR ? store_apply(store, op, operands, count) : operands[0];
    for (int i = 1; op <= OP_XOR && i < count && whole != NO_LITERAL; i++)
        whole = store_join(store, op, whole, operands[i]);
    return literal_flip_if(whole, negated && whole != NO_LITERAL);
}

Literal shape_place(FragmentStore *store, const FragmentStore *from, Literal literal,
                    const int *places)
{
    const int id = literal_fragment(literal);
    const Fragment *fragment = &from->fragments[id];
    if (fragment->op == OP_ATTRIBUTE)
        return literal_of(places[id], literal_negated(literal));
    if (fragment->op == OP_CONCEPT)
        return shape_place(store, from,
                           literal_flip_if(*store_operands(from, id), literal_negated(literal)),
                           places);
    Literal operands[MAX_LEAVES];
    operands[0] = literal;
    for (int i = 0; i < fragment->arity; i++)
        if ((operands[i] = shape_place(store, from, store_operands(from, id)[i], places)) ==
            NO_LITERAL)
            return NO_LITERAL;
    return combine(store, fragment->op, operands, fragment->arity, literal_negated(literal));
}

Literal concepts_unfold(FragmentStore *store, Literal literal)
{
    const int id = literal_fragment(literal);
    const Fragment fragment = store->fragments[id];
    if (fragment.op == OP_CONCEPT)
        return leaf_is_test(store, id)
                   ? literal
                   : literal_flip_if(*store_operands(store, id), literal_negated(literal));
    if (!store_reads_concepts(store, id))
        return literal;
    Literal operands[MAX_LEAVES];
    operands[0] = literal;
    for (int i = 0; i < fragment.arity; i++)
        if ((operands[i] = concepts_unfold(store, store_operands(store, id)[i])) == NO_LITERAL)
            return NO_LITERAL;
    return combine(store, fragment.op, operands, fragment.arity, literal_negated(literal));
}
