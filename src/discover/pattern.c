#include "discover/pattern.h"

#include <string.h>

#include "discover/rewrite.h"
#include "learner/fragment/evaluate.h"
#include "learner/fragment/shape.h"
#include "learner/problem/kind.h"

/* What a CF reads, with its concepts spelled out. */
typedef struct {
    uint64_t inputs[MAX_BITS / WORD_BITS];
    int leaves;
    bool hard; /* it is more than ANDs and ORs, which a task soon finds by itself */
} Survey;

static void survey(Survey *found, const FragmentStore *store, int id)
{
    const Fragment *fragment = &store->fragments[id];
    if (fragment->op == OP_ATTRIBUTE) {
        found->hard |= bits_get(found->inputs, id);
        bits_set(found->inputs, id);
        found->leaves++;
    }
    /* A test carries over as a term, and not as its gates. */
    found->leaves += leaf_is_test(store, id) ? PATTERN_LEAVES + 1 : 0;
    found->hard |= fragment->op == OP_XOR || fragment->op == OP_MUX || fragment->op == OP_MAJ;
    for (int i = 0; i < fragment->arity && found->leaves <= PATTERN_LEAVES; i++)
        survey(found, store, literal_fragment(store_operands(store, id)[i]));
}

static unsigned swap_bits(unsigned row, int a, int b)
{
    return (row >> a ^ row >> b) & 1 ? row ^ 1U << a ^ 1U << b : row;
}

static uint64_t swapped(uint64_t table, int inputs, int a, int b)
{
    uint64_t other = 0;
    for (unsigned row = 0; row < 1U << inputs; row++)
        other |= (table >> swap_bits(row, a, b) & 1) << row;
    return other;
}

static uint64_t all_rows(const Pattern *pattern)
{
    return (UINT64_C(1) << (1 << pattern->inputs)) - 1;
}

static void tabulate(Pattern *pattern)
{
    const unsigned rows = 1U << pattern->inputs;
    for (uint64_t row = 0; row < rows; row++)
        pattern->table |= (uint64_t)literal_holds(&pattern->store, pattern_literal(pattern), &row)
                          << row;
    for (int b = 0; b < pattern->inputs; b++) {
        pattern->above[b] = -1;
        for (int a = 0; a < b; a++)
            if (swapped(pattern->table, pattern->inputs, a, b) == pattern->table)
                pattern->above[b] = a;
    }
}

static bool same_pattern(const Pattern *a, const Pattern *b)
{
    if (a->inputs != b->inputs || a->small != b->small)
        return false;
    if (a->small)
        return a->table == b->table || (a->table ^ b->table) == all_rows(a);
    bool same =
        a->store.fragments[a->store.count - 1].hash == b->store.fragments[b->store.count - 1].hash;
    for (int i = 1; same && i < a->inputs; i++)
        same = a->spots[i] - a->spots[0] == b->spots[i] - b->spots[0];
    return same;
}

/* Completes the next pattern from a literal of the workbench, and keeps it if it is new. */
static void keep(Patterns *patterns, Literal literal)
{
    Pattern *pattern = &patterns->items[patterns->count];
    patterns->failed |= !store_init(&pattern->store, pattern->inputs) || literal == NO_LITERAL ||
                        store_import(&pattern->store, &patterns->workbench,
                                     literal_fragment(literal)) == NO_FRAGMENT;
    bool fresh = !patterns->failed;
    if (fresh && pattern->small)
        tabulate(pattern);
    /* With so many inputs there are too many placings, unless their order does not matter. */
    for (int i = 1; pattern->inputs == SMALL_INPUTS && i < SMALL_INPUTS; i++)
        pattern->small &= pattern->above[i] == i - 1;
    for (int i = 0; fresh && i < patterns->count; i++)
        fresh = !same_pattern(&patterns->items[i], pattern);
    if (fresh)
        patterns->count++;
    else
        store_free(&pattern->store);
}

static void add_whole(Patterns *patterns, Candidate from)
{
    Survey found = {0};
    survey(&found, from.store, from.fragment);
    if (patterns->count == MAX_PATTERNS || found.leaves > PATTERN_LEAVES)
        return;
    Pattern *pattern = &patterns->items[patterns->count];
    *pattern = (Pattern){.from = from, .leaves = found.leaves, .hard = found.hard};
    int places[MAX_BITS];
    for (int a = 0; a <= store_last_attribute(from.store, from.fragment); a++) {
        pattern->spots[pattern->inputs] = a;
        places[a] = pattern->inputs;
        pattern->inputs += bits_get(found.inputs, a);
    }
    pattern->small = found.hard && pattern->inputs <= SMALL_INPUTS;
    if (pattern->inputs > 2)
        keep(patterns, shape_place(&patterns->workbench, from.store,
                                   literal_of(from.fragment, false), places));
}

/* An XOR is stored flat, but any few of its operands are a part of it too. */
static void add_short_xors(Patterns *patterns, Candidate from)
{
    const Fragment *fragment = &from.store->fragments[from.fragment];
    Literal joined =
        store_join(&patterns->workbench, OP_XOR, literal_of(0, false), literal_of(1, false));
    for (int inputs = 3; fragment->op == OP_XOR && inputs < SMALL_INPUTS &&
                         inputs <= fragment->arity && patterns->count < MAX_PATTERNS;
         inputs++) {
        patterns->items[patterns->count] =
            (Pattern){from, .inputs = inputs, .leaves = inputs, .spots = {0, 1, 2, 3}, true, true};
        joined =
            formula_of_two(&patterns->workbench, OP_XOR, joined, literal_of(inputs - 1, false));
        keep(patterns, joined);
    }
}

void patterns_add(Patterns *patterns, Candidate shape)
{
    if (leaf_is_test(shape.store, shape.fragment))
        return;
    Candidate inner = shape;
    if (shape.store->fragments[shape.fragment].op == OP_CONCEPT)
        inner.fragment = literal_fragment(*store_operands(shape.store, shape.fragment));
    add_whole(patterns, inner);
    add_short_xors(patterns, inner);
}

/* Whether its inputs from `first` on can be put in such an order that it has that table. */
static bool fits_in_some_order(uint64_t table, int inputs, int first, uint64_t wanted)
{
    for (int other = first; other < inputs; other++)
        if (fits_in_some_order(swapped(table, inputs, first, other), inputs, first + 1, wanted))
            return true;
    return table == wanted || (table ^ wanted) == (UINT64_C(1) << (1 << inputs)) - 1;
}

const Pattern *patterns_match(const Patterns *patterns, const FragmentStore *store, int fragment)
{
    Survey found = {0};
    int places[SMALL_INPUTS + 1] = {0};
    int inputs = 0;
    survey(&found, store, fragment);
    for (int a = 0; a < store->fragments[fragment].reach && inputs <= SMALL_INPUTS; a++)
        if (bits_get(found.inputs, a))
            places[inputs++] = a;
    if (inputs > SMALL_INPUTS || found.leaves > PATTERN_LEAVES)
        return NULL;
    uint64_t table = 0;
    for (int row = 0; row < 1 << inputs; row++) {
        uint64_t instance[MAX_BITS / WORD_BITS] = {0};
        for (int i = 0; i < inputs; i++)
            if (row >> i & 1)
                bits_set(instance, places[i]);
        table |= (uint64_t)literal_holds(store, literal_of(fragment, false), instance) << row;
    }
    for (const Pattern *pattern = patterns->items; pattern < patterns->items + patterns->count;
         pattern++)
        if (pattern->small && pattern->inputs == inputs &&
            fits_in_some_order(table, inputs, 0, pattern->table))
            return pattern;
    return NULL;
}

bool patterns_init(Patterns *patterns)
{
    patterns->count = 0;
    patterns->failed = false;
    return store_init(&patterns->workbench, PATTERN_LEAVES);
}

void patterns_free(Patterns *patterns)
{
    for (int i = 0; i < patterns->count; i++)
        store_free(&patterns->items[i].store);
    store_free(&patterns->workbench);
}

const BatchBits *pattern_values(const Pattern *pattern, Columns inputs, const int *places,
                                int batches, BatchBits *scratch)
{
    for (int i = 0; i < pattern->inputs; i++)
        memcpy(&scratch[i * batches], columns_at(inputs, places[i]),
               (size_t)batches * sizeof *scratch);
    store_evaluate_columns(&pattern->store, scratch, batches);
    return &scratch[(pattern->store.count - 1) * batches];
}

/* Any truth table is an XOR of ANDs. Bit t of the result says whether the AND of the inputs in t is
 * one. */
static uint64_t terms_of(uint64_t table)
{
    static const uint64_t without[SMALL_INPUTS] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF,
                                                   0x0000FFFF};
    for (int i = 0; i < SMALL_INPUTS; i++)
        table ^= (table & without[i]) << (1 << i);
    return table;
}

void pattern_split(const Pattern *pattern, Columns inputs, const int *places, int slot, int batches,
                   BatchBits *base, BatchBits *gate)
{
    memset(base, 0, (size_t)batches * sizeof *base);
    memset(gate, 0, (size_t)batches * sizeof *gate);
    for (uint64_t terms = terms_of(pattern->table) & all_rows(pattern); terms; terms &= terms - 1) {
        const int term = word_lowest(terms);
        const BatchBits *factors[SMALL_INPUTS];
        int count = 0;
        for (int i = 0; i < pattern->inputs; i++)
            if (i != slot && term >> i & 1)
                factors[count++] = columns_at(inputs, places[i]);
        BatchBits *sum = term >> slot & 1 ? gate : base;
        for (int b = 0; b < batches; b++) {
            BatchBits product = batch_not((BatchBits){{0}});
            for (int i = 0; i < count; i++)
                product = batch_and(product, factors[i][b]);
            sum[b] = batch_xor(sum[b], product);
        }
    }
}
