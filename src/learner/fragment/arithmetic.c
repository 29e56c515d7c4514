#include "learner/fragment/arithmetic.h"

#include <math.h>

#include "base/random.h"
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

static Literal either(FragmentStore *store, Literal selector, Literal if_0, Literal if_1)
{
    if (selector == NO_LITERAL || if_0 == NO_LITERAL || if_1 == NO_LITERAL)
        return NO_LITERAL;
    if (if_0 == if_1)
        return if_0;
    if (if_0 == ALWAYS_1 || if_1 == ALWAYS_1)
        return invert(if_0 == ALWAYS_1 ? both(store, selector, invert(if_1))
                                       : both(store, invert(selector), invert(if_0)));
    if (literal_is_constant(selector) || literal_is_constant(if_0) || literal_is_constant(if_1))
        return invert(both(store, invert(both(store, selector, if_1)),
                           invert(both(store, invert(selector), if_0))));
    return as_wire(store, store_apply(store, OP_MUX, (Literal[]){selector, if_0, if_1}, 3));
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

int number_width(double least, double most)
{
    return number_within(least, most).width;
}

Number number_of_inputs(int first, int width, double least, double most)
{
    Number number = number_within(least, most);
    number.width = min_int(width, number.width);
    for (int i = 0; i < number.width; i++)
        number.bits[i] = literal_of(first + i, false);
    return number;
}

/* For a number that is known to lie in the range whenever it matters. */
static Number narrowed(const Number *wide, double least, double most)
{
    if (!wide->width)
        return *wide;
    least = max_double(least, wide->least);
    Number number = number_within(least, max_double(least, min_double(most, wide->most)));
    for (int i = 0; i < number.width && (number.least < 0 || number.most > 0); i++)
        number.bits[i] = bit_at(wide, i);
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

static uint64_t hash_of(const FragmentStore *store, const Number *number)
{
    uint64_t hash = 0;
    for (const Literal *bit = number->bits; bit < number->bits + number->width; bit++)
        hash = hash_add(hash, literal_is_constant(*bit)
                                  ? *bit
                                  : store->fragments[literal_fragment(*bit)].hash +
                                        literal_negated(*bit));
    return hash;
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
    /* `a * b` and `b * a` are to be one circuit, as no proof could match two wide multipliers. */
    if (a->width != b->width ? a->width < b->width : hash_of(store, a) < hash_of(store, b))
        return number_multiply(store, b, a);
    const double corners[] = {a->least * b->least, a->least * b->most, a->most * b->least,
                              a->most * b->most};
    Number product = number_within(
        min_double(min_double(corners[0], corners[1]), min_double(corners[2], corners[3])),
        max_double(max_double(corners[0], corners[1]), max_double(corners[2], corners[3])));
    for (int i = 0; i < b->width; i++)
        accumulate(store, &product, a, b->bits[i], i, b->least < 0 && i == b->width - 1);
    return product;
}

/* Two halves are counted and added, and one more bit is their first carry. That takes about one
 * full adder for each bit. */
Number number_count(FragmentStore *store, const Literal *bits, int count)
{
    if (count < 2)
        return count ? number_of_bit(*bits) : number_of_constant(0);
    int half = 1;
    while (2 * half + 1 < count)
        half = 2 * half + 1;
    const Number a = number_count(store, bits, half);
    const Number b = number_count(store, bits + half, count - 1 - half);
    Number sum = a.width && b.width ? number_within(0, count) : (Number){.width = 0};
    Literal carry = bits[count - 1];
    for (int i = 0; i < sum.width; i++) {
        sum.bits[i] = differ(store, differ(store, bit_at(&a, i), bit_at(&b, i)), carry);
        carry = most_of(store, bit_at(&a, i), bit_at(&b, i), carry);
        if (sum.bits[i] == NO_LITERAL)
            sum.width = 0;
    }
    return sum;
}

static Literal is_greater(FragmentStore *store, const Number *a, const Number *b)
{
    if (a->least > b->most || a->most <= b->least)
        return a->least > b->most ? ALWAYS_1 : ALWAYS_0;
    const int sign = max_int(a->width, b->width);
    Literal greater = ALWAYS_0;
    for (int i = 0; i < sign; i++)
        greater = most_of(store, bit_at(a, i), invert(bit_at(b, i)), greater);
    return most_of(store, invert(bit_at(a, sign)), bit_at(b, sign), greater);
}

static Literal is_equal(FragmentStore *store, const Number *a, const Number *b)
{
    Literal equal = a->least > b->most || a->most < b->least ? ALWAYS_0 : ALWAYS_1;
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

Number number_choose(FragmentStore *store, Literal selector, const Number *if_0, const Number *if_1)
{
    if (!if_0->width || !if_1->width)
        return (Number){.width = 0};
    if (literal_is_constant(selector))
        return selector == ALWAYS_1 ? *if_1 : *if_0;
    Number chosen =
        number_within(min_double(if_0->least, if_1->least), max_double(if_0->most, if_1->most));
    for (int i = 0; i < chosen.width; i++)
        if ((chosen.bits[i] = either(store, selector, bit_at(if_0, i), bit_at(if_1, i))) ==
            NO_LITERAL)
            chosen.width = 0;
    return chosen;
}

Number number_extreme(FragmentStore *store, const Number *a, const Number *b, bool greatest)
{
    const Number chosen = number_choose(
        store, number_compare(store, a, greatest ? COMPARE_LESS : COMPARE_GREATER, b), a, b);
    return greatest ? narrowed(&chosen, max_double(a->least, b->least), INFINITY)
                    : narrowed(&chosen, -INFINITY, min_double(a->most, b->most));
}

Number number_negate(FragmentStore *store, const Number *a)
{
    const Number zero = number_of_constant(0);
    return number_subtract(store, &zero, a);
}

static Literal is_negative(const Number *a)
{
    return !a->width ? NO_LITERAL : a->most < 0 ? ALWAYS_1 : bit_at(a, a->width);
}

/* `from - a` where the condition holds, and otherwise `a`. */
static Number reflected(FragmentStore *store, Literal condition, const Number *from,
                        const Number *a)
{
    if (condition == ALWAYS_0)
        return *a;
    const Number image = number_subtract(store, from, a);
    return number_choose(store, condition, a, &image);
}

Number number_absolute(FragmentStore *store, const Number *a)
{
    const Number zero = number_of_constant(0);
    const Number size = reflected(store, is_negative(a), &zero, a);
    return narrowed(&size, 0, INFINITY);
}

/* Of a number that is not negative: twice it and a bit. */
static Number with_digit(const Number *a, Literal digit)
{
    Number longer = a->width ? number_within(0, 2 * a->most + 1) : *a;
    for (int i = 0; i < longer.width; i++)
        longer.bits[i] = i ? bit_at(a, i - 1) : digit;
    return longer;
}

/* Long division, for a >= 0 and b > 0. The low zeros of b take no gates. */
static Division divide_sizes(FragmentStore *store, const Number *a, const Number *b)
{
    if (!a->width || !b->width)
        return (Division){.quotient.width = 0};
    int zeros = 0;
    while (zeros + 1 < b->width && b->bits[zeros] == ALWAYS_0)
        zeros++;
    Number odd = number_within(ceil(ldexp(b->least, -zeros)), floor(ldexp(b->most, -zeros)));
    for (int i = 0; i < odd.width; i++)
        odd.bits[i] = bit_at(b, i + zeros);
    Number quotient = number_within(0, a->most);
    Number rest = number_of_constant(0);
    for (int i = a->width - 1; i >= 0; i--) {
        rest = with_digit(&rest, a->bits[i]);
        if (i < zeros)
            continue;
        const Literal fits = number_compare(store, &rest, COMPARE_AT_LEAST, &odd);
        const Number less = fits == ALWAYS_0 ? rest : number_subtract(store, &rest, &odd);
        rest = number_choose(store, fits, &rest, &less);
        rest = narrowed(&rest, 0, odd.most - 1);
        quotient.bits[i - zeros] = fits;
    }
    quotient.width = rest.width ? quotient.width : 0;
    return (Division){narrowed(&quotient, floor(a->least / b->most), floor(a->most / b->least)),
                      narrowed(&rest, 0, min_double(a->most, b->most - 1))};
}

/* With b < 0, both change their signs. With a < 0, a / b is -1 - (-1 - a) / b. */
Division number_divide(FragmentStore *store, const Number *a, const Number *b)
{
    const Number zero = number_of_constant(0);
    const Number minus_one = {{ALWAYS_1}, 1, -1, -1};
    const Literal by_zero = number_compare(store, b, COMPARE_EQUAL, &zero);
    if (by_zero == ALWAYS_1)
        return (Division){zero, *a};
    const Number size = number_absolute(store, b);
    const Number divisor = narrowed(&size, 1, INFINITY);
    const Number dividend = reflected(store, is_negative(b), &zero, a);
    const Literal below = is_negative(&dividend);
    Number part = reflected(store, below, &minus_one, &dividend);
    part = narrowed(&part, 0, INFINITY);
    const Division plain = divide_sizes(store, &part, &divisor);
    const Number quotient = reflected(store, below, &minus_one, &plain.quotient);
    const Number last = number_add(store, &divisor, &minus_one);
    Number rest = reflected(store, below, &last, &plain.remainder);
    rest = narrowed(&rest, 0, last.most);
    rest = reflected(store, is_negative(b), &zero, &rest);
    return (Division){number_choose(store, by_zero, &quotient, &zero),
                      number_choose(store, by_zero, &rest, a)};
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
