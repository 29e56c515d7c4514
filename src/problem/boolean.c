#include "problem/boolean.h"

enum { COUNTER_BITS = 11 }; /* enough to count to MAX_BITS */

static BatchBits choose(BatchBits selector, BatchBits if_false, BatchBits if_true)
{
    return batch_xor(if_false, batch_and(selector, batch_xor(if_false, if_true)));
}

/* The first address bit is the most significant, so it chooses a half of the data. */
static BatchBits multiplexer(const BatchBits *address, int address_bits, const BatchBits *data)
{
    if (address_bits == 0)
        return *data;
    const int half = 1 << (address_bits - 1);
    return choose(*address, multiplexer(address + 1, address_bits - 1, data),
                  multiplexer(address + 1, address_bits - 1, data + half));
}

static BatchBits even_parity(const BatchBits *inputs, int bits)
{
    BatchBits odd = {{0}};
    for (int i = 0; i < bits; i++)
        odd = batch_xor(odd, inputs[i]);
    return batch_not(odd);
}

/* Counts the ones in binary, one BatchBits per digit, and compares the count with half the bits. */
static BatchBits majority(const BatchBits *inputs, int bits)
{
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

static BatchBits carry(const BatchBits *inputs, int bits)
{
    BatchBits carried = {{0}};
    for (int i = bits / 2 - 1; i >= 0; i--)
        carried = choose(batch_xor(inputs[i], inputs[bits / 2 + i]), inputs[i], carried);
    return carried;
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
    case PROBLEM_MULTIPLEXER: return multiplexer(inputs, address_bits, inputs + address_bits);
    case PROBLEM_PARITY: return even_parity(inputs, bits);
    case PROBLEM_MAJORITY: return majority(inputs, bits);
    default: return carry(inputs, bits);
    }
}
