#include "learner/problem/sat.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#if __has_include(<picosat/picosat.h>)
#include <picosat/picosat.h>
#else
#include <picosat.h>
#endif

/* The head of each allocation, in a ring through which all can be freed at any moment. */
typedef struct Allocation {
    _Alignas(max_align_t) struct Allocation *next;
    struct Allocation *previous;
} Allocation;

struct Sat {
    PicoSAT *solver;
    Allocation blocks;
    jmp_buf refused;
    int truth; /* a signal that always holds */
};

static void *resize(void *context, void *memory, size_t old_size, size_t size)
{
    (void)old_size;
    Sat *sat = context;
    Allocation *block = realloc(memory ? (Allocation *)memory - 1 : NULL, sizeof *block + size);
    if (!block)
        longjmp(sat->refused, 1);
    if (!memory)
        *block = (Allocation){sat->blocks.next, &sat->blocks};
    block->next->previous = block->previous->next = block;
    return block + 1;
}

static void *allocate(void *context, size_t size)
{
    return resize(context, NULL, 0, size);
}

static void release(void *context, void *memory, size_t size)
{
    (void)context, (void)size;
    if (!memory)
        return;
    Allocation *block = (Allocation *)memory - 1;
    block->next->previous = block->previous;
    block->previous->next = block->next;
    free(block);
}

static bool attempt(Sat *sat, void (*job)(Sat *sat, void *context), void *context)
{
    if (setjmp(sat->refused))
        return false;
    sat->solver = picosat_minit(sat, allocate, resize, release);
    sat_require(sat, sat->truth = sat_variable(sat));
    job(sat, context);
    return true;
}

bool sat_run(void (*job)(Sat *sat, void *context), void *context)
{
    Sat sat = {.blocks = {&sat.blocks, &sat.blocks}};
    const bool ok = attempt(&sat, job, context);
    for (Allocation *block = sat.blocks.next, *next; block != &sat.blocks; block = next) {
        next = block->next;
        free(block);
    }
    return ok;
}

void *sat_alloc(Sat *sat, int count, size_t item_size)
{
    return memset(allocate(sat, (size_t)count * item_size), 0, (size_t)count * item_size);
}

int sat_variable(Sat *sat)
{
    return picosat_inc_max_var(sat->solver);
}

static int all_of(Sat *sat, const int *signals, int count)
{
    const int all = sat_variable(sat);
    for (int i = 0; i < count; i++)
        picosat_add_arg(sat->solver, -all, signals[i], 0);
    for (int i = 0; i < count; i++)
        picosat_add(sat->solver, -signals[i]);
    picosat_add_arg(sat->solver, all, 0);
    return all;
}

static int choose(Sat *sat, int selector, int if_false, int if_true)
{
    const int chosen = sat_variable(sat);
    for (int sign = -1; sign <= 1; sign += 2) {
        picosat_add_arg(sat->solver, selector, sign * if_false, -sign * chosen, 0);
        picosat_add_arg(sat->solver, -selector, sign * if_true, -sign * chosen, 0);
    }
    return chosen;
}

int sat_xor(Sat *sat, int a, int b)
{
    return choose(sat, a, b, -b);
}

static int multiplexer(Sat *sat, const int *address, int address_bits, const int *data)
{
    if (address_bits == 0)
        return *data;
    const int half = 1 << (address_bits - 1);
    const int low = multiplexer(sat, address + 1, address_bits - 1, data);
    return choose(sat, *address, low, multiplexer(sat, address + 1, address_bits - 1, data + half));
}

static int most_of(Sat *sat, const int three[3])
{
    const int most = sat_variable(sat);
    for (int i = 0; i < 3; i++)
        for (int sign = -1; sign <= 1; sign += 2)
            picosat_add_arg(sat->solver, sign * three[i], sign * three[(i + 1) % 3], -sign * most,
                            0);
    return most;
}

/* Counts in binary, from such a start that a majority carries out of the top digit. */
static int majority(Sat *sat, const int *signals, int count)
{
    if (count == 3)
        return most_of(sat, signals);
    int digits[WORD_BITS];
    int width = 1;
    while (1 << width <= count)
        width++;
    for (int d = 0; d <= width; d++)
        digits[d] = ((1 << width) - count / 2 - 1) >> d & 1 ? sat->truth : -sat->truth;
    for (int i = 0; i < count; i++) {
        for (int d = 0, carry = signals[i]; d <= width; d++) {
            const int terms[] = {digits[d], carry};
            digits[d] = sat_xor(sat, digits[d], carry);
            carry = all_of(sat, terms, 2);
        }
    }
    return digits[width];
}

static int gate(Sat *sat, Operator op, const int *operands, int count)
{
    const int selectors = multiplexer_address_bits(count);
    int signal = operands[0];
    switch (op) {
    case OP_AND: return all_of(sat, operands, count);
    case OP_MAJ: return majority(sat, operands, count);
    case OP_MUX: return multiplexer(sat, operands, selectors, operands + selectors);
    default: /* an XOR, or a concept with its one operand */
        for (int i = 1; i < count; i++)
            signal = sat_xor(sat, signal, operands[i]);
        return signal;
    }
}

int *sat_circuit(Sat *sat, const FragmentStore *store)
{
    int *circuit = sat_alloc(sat, store->count, sizeof *circuit);
    int *operands = sat_alloc(sat, MAX_LEAVES, sizeof *operands);
    for (int id = 0; id < store->count; id++) {
        const Fragment *fragment = &store->fragments[id];
        for (int i = 0; i < fragment->arity; i++)
            operands[i] = sat_signal(sat, circuit, store_operands(store, id)[i]);
        circuit[id] = id < store->attributes ? sat_variable(sat)
                                             : gate(sat, fragment->op, operands, fragment->arity);
    }
    return circuit;
}

int sat_signal(const Sat *sat, const int *circuit, Literal literal)
{
    if (literal_is_constant(literal))
        return literal == ALWAYS_1 ? sat->truth : -sat->truth;
    return (literal_negated(literal) ? -1 : 1) * circuit[literal_fragment(literal)];
}

void sat_require(Sat *sat, int signal)
{
    picosat_add_arg(sat->solver, signal, 0);
}

void sat_forbid(Sat *sat, const int *signals, int count)
{
    for (int i = 0; i < count; i++)
        picosat_add(sat->solver, -signals[i]);
    picosat_add(sat->solver, 0);
}

void sat_assume(Sat *sat, int signal)
{
    picosat_assume(sat->solver, signal);
}

void sat_prefer(Sat *sat, int signal)
{
    picosat_set_default_phase_lit(sat->solver, signal, 1);
}

SatResult sat_search(Sat *sat, int64_t *effort)
{
    const unsigned long long before = picosat_propagations(sat->solver);
    picosat_set_propagation_limit(sat->solver, before + (uint64_t)(*effort > 0 ? *effort : 0));
    const int result = picosat_sat(sat->solver, -1);
    *effort -= (int64_t)(picosat_propagations(sat->solver) - before);
    return result == PICOSAT_SATISFIABLE     ? SAT_FOUND
           : result == PICOSAT_UNSATISFIABLE ? SAT_IMPOSSIBLE
                                             : SAT_UNDECIDED;
}

bool sat_holds(Sat *sat, int signal)
{
    return picosat_deref(sat->solver, signal) > 0;
}
