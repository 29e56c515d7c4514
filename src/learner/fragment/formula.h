/*
 * Typed formulas over D0, D1, ... From the tightest binding to the loosest, the operators are
 * ! (not), & (and), ^ (xor) and | (or). A formula may read an attribute more than once, and
 * has the functions mux(S, A, B) and maj(A, B, C, ...). Between ! and & come *, then + and -, and
 * then the comparisons, which work on whole numbers and count(...).
 */
#ifndef MXOF_LEARNER_FRAGMENT_FORMULA_H
#define MXOF_LEARNER_FRAGMENT_FORMULA_H

#include "base/error.h"
#include "learner/fragment/names.h"

enum { MAX_FORMULA_DEPTH = 100 };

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

#endif
