#include "learner/problem/kind.h"

const char *const problem_names[] = {"multiplexer",
                                     "even-parity",
                                     "majority-on",
                                     "carry",
                                     "hierarchical-multiplexer",
                                     "hierarchical-even-parity",
                                     "hierarchical-majority-on",
                                     "hierarchical-carry",
                                     "adder",
                                     NULL};

static bool has_size(ProblemKind kind, int bits)
{
    if (problem_is_hierarchical(kind))
        return bits % BLOCK_BITS == 0 && has_size(problem_top_level(kind), bits / BLOCK_BITS);
    if (kind == PROBLEM_MULTIPLEXER) {
        const int k = multiplexer_address_bits(bits);
        return bits == k + (1 << k);
    }
    return bits > 0 && ((kind != PROBLEM_CARRY && kind != PROBLEM_ADDER) || bits % 2 == 0);
}

/* 0 if there is none in that direction. */
static int nearest_size(ProblemKind kind, int bits, int step)
{
    for (; bits > 0 && bits <= MAX_BITS; bits += step)
        if (has_size(kind, bits))
            return bits;
    return 0;
}

bool problem_check_bits(ProblemKind kind, int bits, MxofError *error)
{
    if (has_size(kind, bits))
        return true;
    const int below = nearest_size(kind, bits, -1);
    const int above = nearest_size(kind, bits, 1);
    if (below && above)
        return error_input(error, "%s cannot have %d bits: the nearest sizes are %d and %d",
                           problem_names[kind], bits, below, above);
    return error_input(error, "%s cannot have %d bits: the nearest size is %d", problem_names[kind],
                       bits, below + above);
}

const char *problem_short_name(ProblemKind kind)
{
    static const char *const names[] = {"mux",  "parity",  "majority",  "carry",
                                        "hmux", "hparity", "hmajority", "hcarry",
                                        "sum",  "formula", "task",      "task"};
    return names[kind];
}
