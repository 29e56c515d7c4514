/* Exact whole numbers as circuits of fragments. A number is as wide as its range needs, so nothing
 * wraps. */
#ifndef MXOF_LEARNER_FRAGMENT_ARITHMETIC_H
#define MXOF_LEARNER_FRAGMENT_ARITHMETIC_H

#include "learner/fragment/store.h"

enum { MAX_NUMBER_BITS = 260, MAX_INPUT_NUMBER_BITS = MAX_NUMBER_BITS / 2, MAX_GATES = 100000 };

/* A store has no constants, so a number's bits may be these. */
#define ALWAYS_0 (NO_LITERAL - 3)
#define ALWAYS_1 (NO_LITERAL - 2)

typedef struct {
    Literal bits[MAX_NUMBER_BITS]; /* the lowest first; in two's complement if `least` < 0 */
    int width;                     /* 0 on failure: it is too wide or large, or memory ran out */
    double least, most;
} Number;

typedef enum {
    COMPARE_EQUAL,
    COMPARE_UNEQUAL,
    COMPARE_AT_MOST,
    COMPARE_AT_LEAST,
    COMPARE_LESS,
    COMPARE_GREATER,
    COMPARISONS
} Comparison;

static inline bool literal_is_constant(Literal literal)
{
    return literal == ALWAYS_0 || literal == ALWAYS_1;
}

static inline bool number_is_bit(const Number *number)
{
    return number->width == 1 && number->least >= 0;
}

Number number_of_bit(Literal bit);
Number number_of_constant(uint64_t value);

/* The bits that a range needs. */
int number_width(double least, double most);

/* Of `width` attributes from `first` on. What is built on it holds only within the range. */
Number number_of_inputs(int first, int width, double least, double most);

Number number_add(FragmentStore *store, const Number *a, const Number *b);
Number number_subtract(FragmentStore *store, const Number *a, const Number *b);
Number number_multiply(FragmentStore *store, const Number *a, const Number *b);
Number number_negate(FragmentStore *store, const Number *a);
Number number_absolute(FragmentStore *store, const Number *a);
Number number_extreme(FragmentStore *store, const Number *a, const Number *b, bool greatest);
Number number_choose(FragmentStore *store, Literal selector, const Number *if_0,
                     const Number *if_1);

/* How many of the bits are 1. */
Number number_count(FragmentStore *store, const Literal *bits, int count);

/* The quotient is rounded down, and is 0 if b is. Always, a == quotient * b + remainder. */
typedef struct {
    Number quotient, remainder;
} Division;

Division number_divide(FragmentStore *store, const Number *a, const Number *b);

/* A constant, a literal, or NO_LITERAL. */
Literal number_compare(FragmentStore *store, const Number *a, Comparison comparison,
                       const Number *b);

/* On one instance of a batch, given the values of its store. It must have under 64 bits. */
long long number_value(const Number *number, const BatchBits *values, int instance);

#endif
