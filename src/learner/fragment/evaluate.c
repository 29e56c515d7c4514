#include "learner/fragment/evaluate.h"

enum { COUNTER_BITS = 12 }; /* enough to count to MAX_LEAVES */

BatchBits batch_choose(BatchBits selector, BatchBits if_false, BatchBits if_true)
{
    return batch_xor(if_false, batch_and(selector, batch_xor(if_false, if_true)));
}

/* The first address bit is the most significant, so it chooses a half of the data. */
BatchBits batch_multiplexer(const BatchBits *address, int address_bits, const BatchBits *data)
{
    if (address_bits == 0)
        return *data;
    const int half = 1 << (address_bits - 1);
    return batch_choose(*address, batch_multiplexer(address + 1, address_bits - 1, data),
                        batch_multiplexer(address + 1, address_bits - 1, data + half));
}

/* Counts the ones in binary, one BatchBits per digit, and compares the count with half the bits. */
BatchBits batch_majority(const BatchBits *inputs, int bits)
{
    if (bits == 3)
        return batch_choose(batch_xor(inputs[0], inputs[1]), inputs[0], inputs[2]);
    BatchBits digits[COUNTER_BITS] = {{{0}}};
    for (int i = 0; i < bits; i++) {
        BatchBits carried = inputs[i];
        for (int d = 0; bits >> d; d++) {
            const BatchBits sum = batch_xor(digits[d], carried);
            carried = batch_and(digits[d], carried);
            digits[d] = sum;
        }
    }
    BatchBits greater = {{0}};
    for (int d = 0; d < COUNTER_BITS; d++)
        greater = bits / 2 >> d & 1 ? batch_and(digits[d], greater) : batch_or(digits[d], greater);
    return greater;
}

/* Fragment i's value is at values[i * stride]. */
static inline BatchBits operand_value(const BatchBits *values, size_t stride, Literal literal)
{
    return batch_flip_if(values[(size_t)literal_fragment(literal) * stride],
                         literal_negated(literal));
}

static BatchBits evaluate_function(const FragmentStore *store, const BatchBits *values,
                                   size_t stride, int id)
{
    BatchBits operands[MAX_LEAVES];
    const int arity = store->fragments[id].arity;
    for (int i = 0; i < arity; i++)
        operands[i] = operand_value(values, stride, store_operands(store, id)[i]);
    const int selectors = multiplexer_address_bits(arity);
    return store->fragments[id].op == OP_MUX
               ? batch_multiplexer(operands, selectors, operands + selectors)
               : batch_majority(operands, arity);
}

__attribute__((always_inline)) static inline BatchBits
evaluate(const FragmentStore *store, const BatchBits *values, size_t stride, int id)
{
    const Literal *operands = store_operands(store, id);
    const int arity = store->fragments[id].arity;
    BatchBits value = operand_value(values, stride, operands[0]);
    if (store->fragments[id].op == OP_AND)
        for (int i = 1; i < arity; i++)
            value = batch_and(value, operand_value(values, stride, operands[i]));
    else if (store->fragments[id].op == OP_XOR)
        for (int i = 1; i < arity; i++)
            value = batch_xor(value, operand_value(values, stride, operands[i]));
    else if (store->fragments[id].op != OP_CONCEPT)
        value = evaluate_function(store, values, stride, id);
    return value;
}

void store_evaluate(const FragmentStore *store, BatchBits *values, int first)
{
    for (int id = max_int(first, store->attributes); id < store->count; id++)
        values[id] = evaluate(store, values, 1, id);
}

void store_evaluate_columns(const FragmentStore *store, BatchBits *columns, int batches)
{
    for (int id = store->attributes; id < store->count; id++)
        for (int b = 0; b < batches; b++)
            columns[id * batches + b] = evaluate(store, columns + b, (size_t)batches, id);
}

bool literal_holds(const FragmentStore *store, Literal literal, const uint64_t *instance)
{
    const int id = literal_fragment(literal);
    const Fragment *fragment = &store->fragments[id];
    if (fragment->op == OP_ATTRIBUTE)
        return bits_get(instance, id) != literal_negated(literal);
    if (fragment->op == OP_MUX) {
        const int selectors = multiplexer_address_bits(fragment->arity);
        int address = 0;
        for (int i = 0; i < selectors; i++)
            address = 2 * address + literal_holds(store, store_operands(store, id)[i], instance);
        return literal_holds(store, store_operands(store, id)[selectors + address], instance) !=
               literal_negated(literal);
    }
    int true_operands = 0;
    for (int i = 0; i < fragment->arity; i++)
        true_operands += literal_holds(store, store_operands(store, id)[i], instance);
    const bool value = fragment->op == OP_AND   ? true_operands == fragment->arity
                       : fragment->op == OP_MAJ ? 2 * true_operands > fragment->arity
                                                : true_operands % 2;
    return value != literal_negated(literal);
}
