#include "learner/fragment/arithmetic.h"

#include <math.h>

#include "learner/fragment/evaluate.h"

/* Carries are used twice, so a circuit written as one tree would double in size at each bit. */
enum { WIRE_LEAVES = 24 };

static Literal as_wire(FragmentStore *store, Literal literal)
{
    if (literal == NO_LITERAL || store->count > MAX_GATES)
        return NO_LITERAL;
    if (store->fragments[literal_fragment(literal)].leaves <= WIRE_LEAVES)
        return literal;
    const int wire = store_define(store, "wire", literal);
    return wire == NO_FRAGMENT ? NO_LITERAL : literal_of(wire, false);
}

static Literal invert(Literal a)
{
    return a == NO_LITERAL ? a : literal_not(a);
}

static Literal both(FragmentStore *store, Literal a, Literal b)
{
    if (a == NO_LITERAL || b == NO_LITERAL)
        return NO_LITERAL;
    if (a == ALWAYS_0 || b == ALWAYS_0 || a == invert(b))
        return ALWAYS_0;
    if (a == ALWAYS_1 || b == ALWAYS_1 || a == b)
        return a == ALWAYS_1 ? b : a;
    return as_wire(store, store_join(store, OP_AND, a, b));
}

static Literal differ(FragmentStore *store, Literal a, Literal b)
{
    if (a == NO_LITERAL || b == NO_LITERAL)
        return NO_LITERAL;
    if (a == b || a == invert(b))
        return a == b ? ALWAYS_0 : ALWAYS_1;
    if (literal_is_constant(a) || literal_is_constant(b))
        return literal_is_constant(a) ? literal_flip_if(b, a == ALWAYS_1)
                                      : literal_flip_if(a, b == ALWAYS_1);
    return as_wire(store, store_join(store, OP_XOR, a, b));
}

static Literal most_of(FragmentStore *store, Literal a, Literal b, Literal c)
{
    const Literal three[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        const Literal x = three[(i + 1) % 3];
        const Literal y = three[(i + 2) % 3];
        if (three[i] == NO_LITERAL || x == NO_LITERAL || y == NO_LITERAL)
            return NO_LITERAL;
        if (literal_is_constant(three[i]))
            return three[i] == ALWAYS_0 ? both(store, x, y)
                                        : invert(both(store, invert(x), invert(y)));
    }
    return as_wire(store, store_apply(store, OP_MAJ, three, 3));
}

/* Past 2^53 a double is rounded, and the range must never come out too small. */
static double outwards(double bound, double towards)
{
    return fabs(bound) < 0x1p53 ? bound : nextafter(bound, towards);
}

/* All zeros, and wide enough for the range. */
static Number number_within(double least, double most)
{
    Number number = {.least = outwards(least, -INFINITY), .most = outwards(most, INFINITY)};
    int digits = number.least < 0 ? 0 : 1;
    while (digits <= MAX_NUMBER_BITS &&
           (ldexp(1, digits) <= number.most || -ldexp(1, digits) > number.least))
        digits++;
    digits += number.least < 0;
    number.width = digits > MAX_NUMBER_BITS ? 0 : digits;
    for (int i = 0; i < number.width; i++)
        number.bits[i] = ALWAYS_0;
    return number;
}

static Literal bit_at(const Number *number, int place)
{
    return place < number->width ? number->bits[place]
           : number->least < 0   ? number->bits[number->width - 1]
                                 : ALWAYS_0;
}

Number number_of_bit(Literal bit)
{
    return (Number){{bit}, bit != NO_LITERAL, 0, 1};
}

Number number_of_constant(uint64_t value)
{
    Number number = number_within((double)value, (double)value);
    for (int i = 0; i < min_int(number.width, WORD_BITS); i++)
        number.bits[i] = value >> i & 1 ? ALWAYS_1 : ALWAYS_0;
    return number;
}

Number number_of_inputs(int first, int width)
{
    Number number = number_within(0, ldexp(1, width) - 1);
    number.width = min_int(width, number.width);
    for (int i = 0; i < number.width; i++)
        number.bits[i] = literal_of(first + i, false);
    return number;
}

/* Adds the term, ANDed with `gate` and shifted, to the sum. Or subtracts it, in two's complement.
 */
static void accumulate(FragmentStore *store, Number *sum, const Number *term, Literal gate,
                       int shift, bool subtract)
{
    Literal carry = subtract ? ALWAYS_1 : ALWAYS_0;
    for (int i = shift; i < sum->width; i++) {
        const Literal gated = both(store, gate, bit_at(term, i - shift));
        const Literal bit = subtract ? invert(gated) : gated;
        const Literal before = sum->bits[i];
        sum->bits[i] = differ(store, differ(store, before, bit), carry);
        carry = i + 1 < sum->width ? most_of(store, before, bit, carry) : carry;
        if (sum->bits[i] == NO_LITERAL)
            sum->width = 0;
    }
}

static Number combine(FragmentStore *store, const Number *a, const Number *b, bool subtract)
{
    if (!a->width || !b->width)
        return (Number){.width = 0};
    Number sum = subtract ? number_within(a->least - b->most, a->most - b->least)
                          : number_within(a->least + b->least, a->most + b->most);
    /* A rounded range may ask for a top bit that is always 0. */
    if (!subtract && a->least >= 0 && b->least >= 0)
        sum.width = min_int(sum.width, max_int(a->width, b->width) + 1);
    accumulate(store, &sum, a, ALWAYS_1, 0, false);
    accumulate(store, &sum, b, ALWAYS_1, 0, subtract);
    return sum;
}

Number number_add(FragmentStore *store, const Number *a, const Number *b)
{
    return combine(store, a, b, false);
}

Number number_subtract(FragmentStore *store, const Number *a, const Number *b)
{
    return combine(store, a, b, true);
}

Number number_multiply(FragmentStore *store, const Number *a, const Number *b)
{
    if (!a->width || !b->width)
        return (Number){.width = 0};
    const double corners[] = {a->least * b->least, a->least * b->most, a->most * b->least,
                              a->most * b->most};
    Number product = number_within(
        min_double(min_double(corners[0], corners[1]), min_double(corners[2], corners[3])),
        max_double(max_double(corners[0], corners[1]), max_double(corners[2], corners[3])));
    for (int i = 0; i < b->width; i++)
        accumulate(store, &product, a, b->bits[i], i, b->least < 0 && i == b->width - 1);
    return product;
}

static Literal is_greater(FragmentStore *store, const Number *a, const Number *b)
{
    const int sign = max_int(a->width, b->width);
    Literal greater = ALWAYS_0;
    for (int i = 0; i < sign; i++)
        greater = most_of(store, bit_at(a, i), invert(bit_at(b, i)), greater);
    return most_of(store, invert(bit_at(a, sign)), bit_at(b, sign), greater);
}

static Literal is_equal(FragmentStore *store, const Number *a, const Number *b)
{
    Literal equal = ALWAYS_1;
    for (int i = 0; i <= max_int(a->width, b->width); i++)
        equal = both(store, equal, invert(differ(store, bit_at(a, i), bit_at(b, i))));
    return equal;
}

Literal number_compare(FragmentStore *store, const Number *a, Comparison comparison,
                       const Number *b)
{
    if (!a->width || !b->width)
        return NO_LITERAL;
    switch (comparison) {
    case COMPARE_EQUAL: return is_equal(store, a, b);
    case COMPARE_UNEQUAL: return invert(is_equal(store, a, b));
    case COMPARE_AT_MOST: return invert(is_greater(store, a, b));
    case COMPARE_AT_LEAST: return invert(is_greater(store, b, a));
    case COMPARE_LESS: return is_greater(store, b, a);
    default: return is_greater(store, a, b);
    }
}

long long number_value(const Number *number, const BatchBits *values, int instance)
{
    long long value = 0;
    for (int i = number->width - 1; i >= 0; i--) {
        const Literal bit = number->bits[i];
        const int digit = literal_is_constant(bit)
                              ? bit == ALWAYS_1
                              : bits_get(literal_value(values, bit).words, instance);
        value = 2 * value + (i == number->width - 1 && number->least < 0 ? -digit : digit);
    }
    return value;
}
