#include "learner/problem/domain.h"

#include <math.h>
#include <string.h>

/* The first limited group after that one, or of all if it is NULL, among the attributes. */
static const InputGroup *next_limited(const FormulaNames *names, int attributes,
                                      const InputGroup *after)
{
    for (int g = after ? (int)(after - names->groups) + 1 : 0; names && g < names->group_count; g++)
        if (group_is_limited(&names->groups[g]) && names->groups[g].first < attributes)
            return &names->groups[g];
    return NULL;
}

int domain_attributes(const FormulaNames *names, int bits)
{
    const InputGroup *last = names_group_of(names, bits - 1);
    return last ? last->first + last->count : bits;
}

static void draw_range(const InputGroup *group, BatchBits *digits, Random random)
{
    const uint64_t least = (uint64_t)(int64_t)group->least;
    const uint64_t choices = (uint64_t)group_choices(group);
    BatchBits numbers[WORD_BITS];
    for (int i = 0; i < WORD_BITS; i++)
        for (int w = 0; w < BATCH_WORDS; w++)
            numbers[i].words[w] = least + random_bits(&random) % choices;
    batch_transpose(numbers);
    memcpy(digits, numbers, (size_t)group->count * sizeof *digits);
}

static void draw_values(const InputGroup *group, BatchBits *values, Random random)
{
    memset(values, 0, (size_t)group->count * sizeof *values);
    for (int i = 0; i < BATCH_SIZE; i++)
        bits_set(values[random_below(&random, group->count)].words, i);
}

void domain_draw(const FormulaNames *names, int attributes, BatchBits *inputs, Random *random)
{
    const Random start = *random;
    for (int a = 0; a < attributes; a++)
        for (int w = 0; w < BATCH_WORDS; w++)
            inputs[a].words[w] = random_bits(random);
    for (const InputGroup *group = NULL; (group = next_limited(names, attributes, group));)
        (group->kind == GROUP_RANGE ? draw_range : draw_values)(
            group, inputs + group->first, random_branch(start, (uint64_t)group->first + 2));
}

static BatchBits is_within_range(const InputGroup *group, const BatchBits *digits)
{
    BatchBits above = batch_first(BATCH_SIZE); /* or equal, by the digits so far */
    BatchBits below = above;
    for (int d = 0; d < group->count; d++) {
        const bool sign = group->least < 0 && d == group->count - 1;
        const BatchBits one = batch_flip_if(digits[d], sign);
        const bool least = ((uint64_t)(int64_t)group->least >> d & 1) != sign;
        const bool most = ((uint64_t)(int64_t)group->most >> d & 1) != sign;
        above = least ? batch_and(above, one) : batch_or(above, one);
        below = most ? batch_or(below, batch_not(one)) : batch_and(below, batch_not(one));
    }
    return batch_and(above, below);
}

static BatchBits has_one_value(const InputGroup *group, const BatchBits *values)
{
    BatchBits any = {{0}};
    BatchBits several = {{0}};
    for (int i = 0; i < group->count; i++) {
        several = batch_or(several, batch_and(any, values[i]));
        any = batch_or(any, values[i]);
    }
    return batch_xor(any, several);
}

BatchBits domain_holds(const FormulaNames *names, int attributes, const BatchBits *inputs)
{
    BatchBits holds = batch_first(BATCH_SIZE);
    for (const InputGroup *group = NULL; (group = next_limited(names, attributes, group));)
        holds = batch_and(holds, (group->kind == GROUP_RANGE ? is_within_range : has_one_value)(
                                     group, inputs + group->first));
    return holds;
}

static Number group_circuit(FragmentStore *store, const InputGroup *group)
{
    if (group->kind == GROUP_VALUES) {
        Literal values[MAX_BITS];
        for (int i = 0; i < group->count; i++)
            values[i] = literal_of(group->first + i, false);
        const Number count = number_count(store, values, group->count);
        const Number one = number_of_constant(1);
        return number_of_bit(number_compare(store, &count, COMPARE_EQUAL, &one));
    }
    /* The digits as they stand, since arithmetic takes a number's range for granted. */
    const double lowest = group->least < 0 ? -ldexp(1, group->count - 1) : 0;
    const Number digits =
        number_of_inputs(group->first, group->count, lowest, lowest + ldexp(1, group->count) - 1);
    Number within[2];
    for (int upper = 0; upper < 2; upper++) {
        const double bound = upper ? group->most : group->least;
        const Number size = number_of_constant((uint64_t)fabs(bound));
        const Number end = bound < 0 ? number_negate(store, &size) : size;
        within[upper] = number_of_bit(
            number_compare(store, &digits, upper ? COMPARE_AT_MOST : COMPARE_AT_LEAST, &end));
    }
    return number_multiply(store, &within[0], &within[1]);
}

/* It is built apart, as arithmetic limits the size of its store. */
Literal domain_circuit(const FormulaNames *names, FragmentStore *store, const InputSet *read)
{
    FragmentStore own;
    Number holds =
        store_init(&own, store->attributes) ? number_of_constant(1) : (Number){.width = 0};
    for (const InputGroup *group = NULL;
         holds.width && (group = next_limited(names, store->attributes, group));) {
        if (!bits_get(read->bits, group->first))
            continue;
        const Number within = group_circuit(&own, group);
        holds = number_multiply(&own, &holds, &within);
    }
    store->failed |= !holds.width;
    const Literal literal = !holds.width || literal_is_constant(*holds.bits)
                                ? NO_LITERAL
                                : store_import_literal(store, &own, *holds.bits);
    store_free(&own);
    return literal;
}

double domain_size(const FormulaNames *names, int attributes, const InputSet *left_out)
{
    double size = 1;
    int free_bits = attributes - input_set_count(left_out);
    for (const InputGroup *group = NULL; (group = next_limited(names, attributes, group));) {
        if (bits_get(left_out->bits, group->first))
            continue;
        size *= (double)group_choices(group);
        free_bits -= group->count;
    }
    return ldexp(size, free_bits);
}

InputSet domain_inputs_read(const FormulaNames *names, const FragmentStore *store,
                            const Literal *roots, int root_count)
{
    InputSet read = {{0}};
    for (int i = 0; i < root_count; i++)
        if (literal_fragment(roots[i]) < store->attributes)
            bits_set(read.bits, literal_fragment(roots[i]));
    for (int id = store->attributes; id < store->count; id++)
        for (int i = 0; i < store->fragments[id].arity; i++)
            if (literal_fragment(store_operands(store, id)[i]) < store->attributes)
                bits_set(read.bits, literal_fragment(store_operands(store, id)[i]));
    for (const InputGroup *group = NULL; (group = next_limited(names, store->attributes, group));) {
        bool any = false;
        for (int a = group->first; a < group->first + group->count; a++)
            any |= bits_get(read.bits, a);
        for (int a = group->first; any && a < group->first + group->count; a++)
            bits_set(read.bits, a);
    }
    return read;
}
