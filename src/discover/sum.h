/* A term as a sum with like things gathered, however it was grown. */
#ifndef MXOF_DISCOVER_SUM_H
#define MXOF_DISCOVER_SUM_H

#include "discover/term.h"

enum { MOST_ADDENDS = 256 };

typedef struct {
    const Expression *term;
    int64_t times;
} Addend;

/* In the order of their first inputs. */
typedef struct {
    const FormulaNames *names;
    Addend addends[MOST_ADDENDS];
    int count;
    int64_t constant;
} Sum;

/* The term times a sign, 1 or -1. No addend has a factor of 0. */
void sum_gather(Sum *sum, const FormulaNames *names, const Expression *term, int sign);

int term_first_input(const FormulaNames *names, const Expression *term);

#endif
