#include "learner/problem/border.h"

#include <string.h>

#include "learner/fragment/evaluate.h"

typedef struct {
    const Border *border;
    int attributes;
    BatchBits *pairs;
    BatchBits *moved; /* where they would go, and then the gates' values there */
    Random *random;
} Walk;

static uint64_t rotated(uint64_t word, int turn)
{
    return word << (turn % WORD_BITS) | word >> ((WORD_BITS - turn % WORD_BITS) % WORD_BITS);
}

static BatchBits partners(BatchBits bits)
{
    return (BatchBits){{bits.words[2], bits.words[3], bits.words[0], bits.words[1]}};
}

/* Each bit is set with a chance of 2^-halvings. */
static uint64_t sparse_word(Random *random, int halvings)
{
    uint64_t word = UINT64_MAX;
    for (int i = 0; i < halvings; i++)
        word &= random_bits(random);
    return word;
}

/* The same for both sides of a pair. */
static BatchBits chosen_pairs(Random *random, int halvings)
{
    const uint64_t low = sparse_word(random, halvings);
    const uint64_t high = sparse_word(random, halvings);
    return (BatchBits){{low, high, low, high}};
}

static bool is_walked_number(const Walk *walk, const InputGroup *group)
{
    for (int a = group->first; group_is_number(group) && a < group->first + group->count; a++)
        if (bits_get(walk->border->read.bits, a))
            return true;
    return false;
}

/* Adds to the numbers of the `changed` instances, or subtracts where `minus` is set. */
static void add(BatchBits *digits, const BatchBits *term, int width, BatchBits changed,
                BatchBits minus)
{
    BatchBits carry = batch_and(minus, changed);
    for (int d = 0; d < width; d++) {
        const BatchBits digit = batch_and(batch_xor(term[d], minus), changed);
        const BatchBits differ = batch_xor(digits[d], digit);
        digits[d] = batch_xor(differ, carry);
        carry = batch_xor(digit, batch_and(differ, batch_xor(digit, carry)));
    }
}

/* Most numbers go up or down by one amount, which keeps sums and differences. */
static void step(Walk *walk)
{
    const FormulaNames *names = walk->border->names;
    const InputGroup *end = names->groups + names->group_count;
    int widest = 0;
    for (const InputGroup *group = names->groups; group < end; group++)
        widest = max_int(widest, is_walked_number(walk, group) ? group->count : 0);
    BatchBits amount[MAX_INPUT_NUMBER_BITS];
    const int scale = 1 + random_below(walk->random, widest);
    for (int d = 0; d < widest; d++)
        amount[d] = d < scale ? chosen_pairs(walk->random, 1) : batch_first(0);
    for (const InputGroup *group = names->groups; group < end; group++) {
        if (!is_walked_number(walk, group))
            continue;
        const BatchBits changed = batch_not(chosen_pairs(walk->random, 2));
        add(walk->moved + group->first, amount, group->count, changed,
            chosen_pairs(walk->random, 1));
    }
}

/* Some cells or flags change places, which keeps counts. */
static void exchange(Walk *walk)
{
    const Border *border = walk->border;
    for (int left = random_below(walk->random, walk->attributes / 2); left >= 0; left--) {
        const int a = random_below(walk->random, walk->attributes);
        const InputGroup *group = names_group_of(border->names, a);
        const int b = group ? group->first + random_below(walk->random, group->count)
                            : random_below(walk->random, walk->attributes);
        if ((group ? group_is_number(group) : names_group_of(border->names, b) != NULL) ||
            !bits_get(border->read.bits, a) || !bits_get(border->read.bits, b))
            continue;
        const BatchBits held = walk->moved[a];
        walk->moved[a] = walk->moved[b];
        walk->moved[b] = held;
    }
}

/* Adds or subtracts the rarer side of some other pair. Outside numbers, both are an XOR. */
static void add_other(Walk *walk, bool minus)
{
    const Border *border = walk->border;
    const BatchBits *block =
        border->pairs + random_below(walk->random, BORDER_BLOCKS) * walk->attributes;
    const int turn = random_below(walk->random, BLOCK_PAIRS);
    for (int a = 0, width; a < walk->attributes; a += width) {
        const InputGroup *group = names_group_of(border->names, a);
        width = group && group_is_number(group) ? group->count : 1;
        if (width > 1 ? !is_walked_number(walk, group) : !bits_get(border->read.bits, a))
            continue;
        BatchBits other[MAX_INPUT_NUMBER_BITS];
        for (int d = 0; d < width; d++)
            for (int w = 0; w < BATCH_WORDS; w++)
                other[d].words[w] = rotated(block[a + d].words[(w + turn / WORD_BITS) % 2], turn);
        add(walk->moved + a, other, width, batch_first(BATCH_SIZE),
            batch_first(minus * BATCH_SIZE));
    }
}

/* Where a border is flat, as that of a == 3 * b is, x + y - z lies on it if x, y and z do. */
static void shift(Walk *walk)
{
    add_other(walk, false);
    add_other(walk, true);
}

/* A chance of 2^-this picks one or two of the inputs that are read. */
static int halvings_for_few(const Walk *walk)
{
    int halvings = 1;
    for (int read = input_set_count(&walk->border->read); read > 3; read /= 2)
        halvings++;
    return halvings;
}

static void scatter(Walk *walk, int halvings)
{
    for (int a = 0; a < walk->attributes; a++)
        if (bits_get(walk->border->read.bits, a))
            walk->moved[a] = batch_xor(walk->moved[a], chosen_pairs(walk->random, halvings));
}

/* The moved instances that are still in the domain, and in their class. */
static BatchBits still_fitting(const Walk *walk)
{
    const Border *border = walk->border;
    store_evaluate(&border->store, walk->moved, 0);
    const BatchBits kept =
        batch_not(batch_xor(literal_value(walk->moved, border->rarer), batch_first(BLOCK_PAIRS)));
    return border->allowed == NO_LITERAL
               ? kept
               : batch_and(kept, literal_value(walk->moved, border->allowed));
}

static void settle(Walk *walk, BatchBits accepted)
{
    for (int a = 0; a < walk->attributes; a++)
        walk->moved[a] = walk->pairs[a] = batch_xor(
            walk->pairs[a], batch_and(accepted, batch_xor(walk->pairs[a], walk->moved[a])));
}

static void settle_pairs(Walk *walk, int block)
{
    const Border *border = walk->border;
    BatchBits accepted = still_fitting(walk);
    for (int i = 0; i < border->rare_gate_count; i++) {
        const BatchBits gate = walk->moved[border->rare_gates[i]];
        accepted = batch_and(accepted, batch_or(batch_xor(gate, partners(gate)),
                                                batch_not(border->showing[block][i])));
    }
    settle(walk, batch_and(accepted, partners(accepted)));
}

static Walk walk_in(const Border *border, BatchBits *room, Random *random)
{
    const int attributes = border->store.attributes;
    return (Walk){border, attributes, room, room + attributes, random};
}

void border_walk(const Border *border, int block, BatchBits *room, Random *random)
{
    Walk walk = walk_in(border, room, random);
    const size_t size = (size_t)walk.attributes * sizeof *room;
    memcpy(walk.pairs, border->pairs + block * walk.attributes, size);
    memcpy(walk.moved, walk.pairs, size);
    shift(&walk);
    settle_pairs(&walk, block);
    step(&walk);
    if (random_coin(random))
        exchange(&walk);
    settle_pairs(&walk, block);
    scatter(&walk, 1 + random_below(random, halvings_for_few(&walk)));
    settle_pairs(&walk, block);
}

/* Lets some instances stray within their class, or count(c) >= 60 would pass for count(c) == 60. */
static void stray(Walk *walk)
{
    const BatchBits chosen = chosen_pairs(walk->random, 1);
    scatter(walk, halvings_for_few(walk));
    settle(walk, batch_and(chosen, still_fitting(walk)));
}

void border_deal(const Border *border, BatchBits *inputs, BatchBits *room, Random *random)
{
    border_walk(border, random_below(random, BORDER_BLOCKS), room, random);
    Walk walk = walk_in(border, room, random);
    stray(&walk);
    /* Which side of a pair goes in which half of the batch is up to a coin. */
    const BatchBits swapped = chosen_pairs(random, 1);
    const int turn = random_below(random, BLOCK_PAIRS);
    BatchBits places;
    for (int w = 0; w < BATCH_WORDS; w++)
        places.words[w] = sparse_word(random, border->halvings);
    for (int a = 0; a < walk.attributes; a++) {
        if (!bits_get(border->read.bits, a))
            continue;
        const BatchBits mixed = batch_choose(swapped, room[a], partners(room[a]));
        for (int w = 0; w < BATCH_WORDS; w++) {
            const uint64_t dealt = rotated(mixed.words[w ^ turn / WORD_BITS], turn);
            inputs[a].words[w] ^= places.words[w] & (inputs[a].words[w] ^ dealt);
        }
    }
}
