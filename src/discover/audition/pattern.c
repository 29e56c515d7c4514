#include "discover/audition/pattern.h"

#include <string.h>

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
    found->hard |= fragment->op == OP_XOR || fragment->op == OP_MUX || fragment->op == OP_MAJ;
    for (int i = 0; i < fragment->arity && found->leaves <= PATTERN_LEAVES; i++)
        survey(found, store, literal_fragment(store_operands(store, id)[i]));
}

static unsigned swap_bits(unsigned row, int a, int b)
{
    return (row >> a ^ row >> b) & 1 ? row ^ 1U << a ^ 1U << b : row;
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
        for (int a = 0; a < b; a++) {
            uint64_t swapped = 0;
            for (unsigned row = 0; row < rows; row++)
                swapped |= (pattern->table >> swap_bits(row, a, b) & 1) << row;
            if (swapped == pattern->table)
                pattern->above[b] = a;
        }
    }
}

static bool same_pattern(const Pattern *a, const Pattern *b)
{
    if (a->inputs != b->inputs || a->small != b->small)
        return false;
    if (a->small)
        return a->table == b->table || (a->table ^ b->table) == all_rows(a);
    return a->store.fragments[a->store.count - 1].hash ==
               b->store.fragments[b->store.count - 1].hash &&
           memcmp(a->spots, b->spots, (size_t)a->inputs * sizeof *a->spots) == 0;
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

static void add_whole(Patterns *patterns, Candidate from, int width, bool small_only)
{
    Survey found = {0};
    survey(&found, from.store, from.fragment);
    if (patterns->count == MAX_PATTERNS || found.leaves > PATTERN_LEAVES)
        return;
    Pattern *pattern = &patterns->items[patterns->count];
    *pattern = (Pattern){.from = from, .leaves = found.leaves};
    int places[MAX_BITS];
    int first = 0;
    for (int a = 0; a <= store_last_attribute(from.store, from.fragment); a++) {
        if (!bits_get(found.inputs, a))
            continue;
        first = pattern->inputs ? first : a;
        pattern->spots[pattern->inputs] = a - first;
        places[a] = pattern->inputs++;
    }
    pattern->small = found.hard && pattern->inputs <= SMALL_INPUTS;
    if (pattern->inputs >= 2 && (pattern->small ? pattern->inputs <= width
                                                : !small_only && pattern->inputs > SMALL_INPUTS &&
                                                      pattern_span(pattern) <= width))
        keep(patterns, shape_place(&patterns->workbench, from.store,
                                   literal_of(from.fragment, false), places));
}

/* An XOR is stored flat, but any few of its operands are a part of it too. */
static void add_short_xors(Patterns *patterns, Candidate from, int width)
{
    Literal joined = literal_of(0, false);
    const int most =
        min_int(width, min_int(SMALL_INPUTS - 1, from.store->fragments[from.fragment].arity));
    for (int inputs = 2; inputs <= most && patterns->count < MAX_PATTERNS && !patterns->failed;
         inputs++) {
        patterns->items[patterns->count] = (Pattern){
            .from = from, .inputs = inputs, .leaves = inputs, .spots = {0, 1, 2, 3}, .small = true};
        joined = store_join(&patterns->workbench, OP_XOR, joined, literal_of(inputs - 1, false));
        keep(patterns, joined);
    }
}

/* Another task's concept within it is left to that task. */
static void add_parts(Patterns *patterns, Candidate part, int width)
{
    const Fragment *fragment = &part.store->fragments[part.fragment];
    if (store_is_leaf(part.store, part.fragment))
        return;
    if (fragment->leaves <= 4 * SMALL_INPUTS)
        add_whole(patterns, part, width, true);
    if (fragment->op == OP_XOR)
        add_short_xors(patterns, part, width);
    for (int i = 0; i < fragment->arity; i++) {
        Candidate operand = part;
        operand.fragment = literal_fragment(store_operands(part.store, part.fragment)[i]);
        add_parts(patterns, operand, width);
    }
}

void patterns_add(Patterns *patterns, Candidate answer, int width)
{
    if (answer.store->fragments[answer.fragment].op == OP_CONCEPT)
        answer.fragment = literal_fragment(*store_operands(answer.store, answer.fragment));
    add_whole(patterns, answer, width, false);
    add_parts(patterns, answer, width);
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
