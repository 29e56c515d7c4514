/*
 * A term is a number that is worked out from the inputs, such as `abs(x - u)`. It is an Expression,
 * and this file gives it values on a sample of examples, other inputs, and a tidy text.
 */
#ifndef MXOF_DISCOVER_TERM_H
#define MXOF_DISCOVER_TERM_H

#include "discover/hole.h"
#include "learner/fragment/expression.h"
#include "learner/problem/kind.h"

/* The most examples on which a term is worked out. Its test is then judged on all. */
enum { SAMPLE_SIZE = 2048 };

/* Which terms are tried: those within a step of a known one, within a step of the inputs too, or
 * all that keep telling more. */
typedef enum { REACH_KNOWN, REACH_NEAR, REACH_ANY } Reach;

/* Some of a goal's examples. */
typedef struct {
    Search *search;
    int count;
    int examples[SAMPLE_SIZE];
    bool sides[SAMPLE_SIZE];
    Counts counts;
    const int64_t *inputs[MAX_GROUPS + MAX_BITS]; /* each group's and bit's values, once needed */
} Sample;

/* Those that a formula gets wrong come first, and each side has up to half of the places. */
void sample_goal(Sample *sample, Search *search, const Goal *goal, Literal formula, int size);

/* These live in the search's arena, and are NULL when memory runs out or an operand is. */
const Expression *term_leaf(Search *search, ExpressionKind kind, int index);
const Expression *term_join(Search *search, ExpressionKind kind, const Expression *a,
                            const Expression *b);

/* With each group g as groups[g], and each attribute a as attributes[a]. */
const Expression *term_moved(Search *search, const Expression *term, const int *groups,
                             const int *attributes);

/* `a kind b` for each example. A function of one operand ignores `b`. */
void term_apply(ExpressionKind kind, const int64_t *a, const int64_t *b, int count, int64_t *out);

/* False unless it is a term, over inputs that the task has. */
bool term_values(Sample *sample, const Expression *term, int64_t *values);

/* `term == constant` or `term >= constant`, as a person would write it. */
void term_write_test(Text *out, const FormulaNames *names, const Expression *term, bool equal,
                     int64_t constant);

#endif
