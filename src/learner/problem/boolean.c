#include "learner/problem/boolean.h"

#include "learner/fragment/evaluate.h"

static BatchBits even_parity(const BatchBits *inputs, int bits)
{
    BatchBits odd = {{0}};
    for (int i = 0; i < bits; i++)
        odd = batch_xor(odd, inputs[i]);
    return batch_not(odd);
}

static BatchBits carry(const BatchBits *inputs, int bits)
{
    BatchBits carried = {{0}};
    for (int i = bits / 2 - 1; i >= 0; i--)
        carried = batch_choose(batch_xor(inputs[i], inputs[bits / 2 + i]), inputs[i], carried);
    return carried;
}

/* The two numbers' digits alternate, lowest first, so that a wider adder reads on where a narrower
 * one ends. */
static BatchBits top_sum_bit(const BatchBits *inputs, int bits)
{
    BatchBits carried = {{0}};
    for (int i = 0; i < bits - 2; i += 2)
        carried = batch_choose(batch_xor(inputs[i], inputs[i + 1]), inputs[i], carried);
    return batch_xor(batch_xor(inputs[bits - 2], inputs[bits - 1]), carried);
}

BatchBits boolean_labels(ProblemKind kind, const BatchBits *inputs, int bits)
{
    BatchBits blocks[MAX_BITS / BLOCK_BITS];
    if (problem_is_hierarchical(kind)) {
        bits /= BLOCK_BITS;
        for (int block = 0; block < bits; block++, inputs += BLOCK_BITS)
            blocks[block] = even_parity(inputs, BLOCK_BITS);
        inputs = blocks;
    }
    const int address_bits = multiplexer_address_bits(bits);
    switch (problem_top_level(kind)) {
    case PROBLEM_MULTIPLEXER: return batch_multiplexer(inputs, address_bits, inputs + address_bits);
    case PROBLEM_PARITY: return even_parity(inputs, bits);
    case PROBLEM_MAJORITY: return batch_majority(inputs, bits);
    case PROBLEM_ADDER: return top_sum_bit(inputs, bits);
    default: return carry(inputs, bits);
    }
}
