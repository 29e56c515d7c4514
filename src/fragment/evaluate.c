#include "fragment/evaluate.h"

void store_evaluate(const FragmentStore *store, BatchBits *values, int first)
{
    for (int id = max_int(first, store->attributes); id < store->count; id++) {
        const Literal *operands = store_operands(store, id);
        const int arity = store->fragments[id].arity;
        BatchBits value = literal_value(values, operands[0]);
        if (store->fragments[id].op == OP_AND)
            value = conjunction_value(values, operands + 1, arity - 1, value);
        else
            for (int i = 1; i < arity; i++)
                value = batch_xor(value, literal_value(values, operands[i]));
        values[id] = value;
    }
}

bool literal_holds(const FragmentStore *store, Literal literal, const uint64_t *instance)
{
    const int id = literal_fragment(literal);
    const Fragment *fragment = &store->fragments[id];
    if (fragment->op == OP_ATTRIBUTE)
        return bits_get(instance, id) != literal_negated(literal);
    int true_operands = 0;
    for (int i = 0; i < fragment->arity; i++)
        true_operands += literal_holds(store, store_operands(store, id)[i], instance);
    const bool value =
        fragment->op == OP_AND ? true_operands == fragment->arity : true_operands % 2;
    return value != literal_negated(literal);
}
