#include "learner/problem/boolean.h"

/* By halves, which copies fewer operands than one long chain of joins. */
static Literal odd_parity(FragmentStore *store, const Literal *inputs, int bits)
{
    if (bits == 1)
        return *inputs;
    const Literal low = odd_parity(store, inputs, bits / 2);
    const Literal high = odd_parity(store, inputs + bits / 2, bits - bits / 2);
    return store->failed ? low : store_join(store, OP_XOR, low, high);
}

/* Out of the sum of two numbers, whose digits from the lowest up lie `stride` apart. */
static Literal carry(FragmentStore *store, const Literal *a, const Literal *b, int digits,
                     ptrdiff_t stride)
{
    Literal carried = store_join(store, OP_AND, *a, *b);
    for (int i = 1; i < digits && !store->failed; i++) {
        /* A name keeps each carry from listing all the leaves below it. */
        const int wire = store_define(store, "wire", carried);
        const Literal three[] = {a[i * stride], b[i * stride], literal_of(wire, false)};
        carried = store->failed ? carried : store_apply(store, OP_MAJ, three, 3);
    }
    return carried;
}

/* The two numbers' digits alternate, lowest first, so that a wider adder reads on where a narrower
 * one ends. */
static Literal top_sum_bit(FragmentStore *store, const Literal *inputs, int bits)
{
    Literal terms[] = {inputs[bits - 2], inputs[bits - 1], NO_LITERAL};
    if (bits > 2)
        terms[2] = carry(store, inputs, inputs + 1, bits / 2 - 1, 2);
    return odd_parity(store, terms, 2 + (bits > 2));
}

static Literal top_level(FragmentStore *store, ProblemKind kind, const Literal *inputs, int bits)
{
    switch (kind) {
    case PROBLEM_MULTIPLEXER: return store_apply(store, OP_MUX, inputs, bits);
    case PROBLEM_PARITY: return literal_not(odd_parity(store, inputs, bits));
    case PROBLEM_MAJORITY: return store_apply(store, OP_MAJ, inputs, bits);
    case PROBLEM_ADDER: return top_sum_bit(store, inputs, bits);
    default: return carry(store, inputs + bits / 2 - 1, inputs + bits - 1, bits / 2, -1);
    }
}

Literal boolean_circuit(FragmentStore *store, ProblemKind kind, int bits)
{
    Literal inputs[MAX_BITS] = {0};
    for (int a = 0; a < bits; a++)
        inputs[a] = literal_of(a, false);
    if (problem_is_hierarchical(kind)) {
        bits /= BLOCK_BITS;
        for (int block = 0; block < bits; block++)
            inputs[block] = literal_not(odd_parity(store, inputs + block * BLOCK_BITS, BLOCK_BITS));
    }
    const Literal circuit =
        store->failed ? NO_LITERAL : top_level(store, problem_top_level(kind), inputs, bits);
    return store->failed ? NO_LITERAL : circuit;
}
