/* From a formula's text to its circuit. expression.h has the grammar. Each comparison becomes one
 * named leaf, whose name is its text over the inputs alone. */
#ifndef MXOF_LEARNER_FRAGMENT_FORMULA_H
#define MXOF_LEARNER_FRAGMENT_FORMULA_H

#include "learner/fragment/expression.h"

typedef struct {
    Literal literal; /* NO_LITERAL on failure */
    int stopped_at;  /* the byte where a failure was found */
} ParsedFormula;

/* Builds the formula in the store, whose attributes are those that it may read. `names` may be
 * NULL. */
ParsedFormula formula_parse(FragmentStore *store, const FormulaNames *names, const char *text,
                            MxofError *error);

/* The same for one bit, from 0 for the lowest, of a formula whose value may be a number. */
ParsedFormula formula_parse_bit(FragmentStore *store, const FormulaNames *names, const char *text,
                                int bit, MxofError *error);

/* The whole value, whose width is 0 on failure. */
Number formula_parse_number(FragmentStore *store, const FormulaNames *names, const char *text,
                            int *stopped_at, MxofError *error);

/* Checks a formula of one bit over at most `bits` inputs. Returns how many it needs, or 0 on
 * failure. */
int formula_check(const FormulaNames *names, const char *text, int bits, int *stopped_at,
                  MxofError *error);

/* The same for one whose value may be a number, of `width` bits. */
int formula_check_number(const FormulaNames *names, const char *text, int bits, int *width,
                         int *stopped_at, MxofError *error);

#endif
