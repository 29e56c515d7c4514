#include "problem/boolean.h"

enum { COUNTER_BITS = 11 }; /* enough to count to MAX_BITS */

static Column choose(Column selector, Column if_false, Column if_true)
{
    return column_xor(if_false, column_and(selector, column_xor(if_false, if_true)));
}

/* The first address bit is the most significant, so it chooses a half of the data. */
static Column multiplexer(const Column *address, int address_bits, const Column *data)
{
    if (address_bits == 0)
        return *data;
    const int half = 1 << (address_bits - 1);
    return choose(*address, multiplexer(address + 1, address_bits - 1, data),
                  multiplexer(address + 1, address_bits - 1, data + half));
}

static Column even_parity(const Column *inputs, int bits)
{
    Column odd = {{0}};
    for (int i = 0; i < bits; i++)
        odd = column_xor(odd, inputs[i]);
    return column_not(odd);
}

/* Counts the ones in binary, one Column per digit, and compares the count with half the bits. */
static Column majority(const Column *inputs, int bits)
{
    Column digits[COUNTER_BITS] = {{{0}}};
    for (int i = 0; i < bits; i++) {
        Column carried = inputs[i];
        for (int d = 0; bits >> d; d++) {
            const Column sum = column_xor(digits[d], carried);
            carried = column_and(digits[d], carried);
            digits[d] = sum;
        }
    }
    Column greater = {{0}};
    for (int d = 0; d < COUNTER_BITS; d++)
        greater =
            bits / 2 >> d & 1 ? column_and(digits[d], greater) : column_or(digits[d], greater);
    return greater;
}

static Column carry(const Column *inputs, int bits)
{
    Column carried = {{0}};
    for (int i = bits / 2 - 1; i >= 0; i--)
        carried = choose(column_xor(inputs[i], inputs[bits / 2 + i]), inputs[i], carried);
    return carried;
}

Column boolean_labels(ProblemKind kind, const Column *inputs, int bits)
{
    Column blocks[MAX_BITS / BLOCK_BITS];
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
