/* Looking for a rule that holds on one set of rows and not on another, in which each test pays its
 * way. */
#ifndef MXOF_READOUT_TERM_SEARCH_H
#define MXOF_READOUT_TERM_SEARCH_H

#include "answer/cover.h"

/* What a rule is worth: what it tells of the rows, or the rows that it wins less those it loses. */
typedef enum { IN_LOG_LIKELIHOOD, IN_ROWS } Currency;

typedef struct {
    const Examples *examples;
    const FragmentStore *store;
    const ExampleSet *values; /* by fragment */
    ExampleSet sides[2];      /* the rows to avoid, and those to match */
    int totals[2];
    Currency currency;
    double price; /* of a test */
} TermSearch;

/* In log-likelihood, the price of naming one of the tests. */
double term_usual_price(const Examples *examples);

/* Counts the sides, after they have changed. */
void term_search_count(TermSearch *search);

int term_tests(const FragmentStore *store, const Term *term);

/* Fills in the rows of each side that the term matches, and counts them. */
void term_narrow(const TermSearch *search, const Term *term, ExampleSet within[2], int counts[2]);

/* Of matching so many rows of each side, less the price of the tests. */
double term_worth_of(const TermSearch *search, const int counts[2], int tests);
double term_worth(const TermSearch *search, const Term *term);

/* Adds, drops and swaps tests for as long as that helps, and returns the worth. It may start empty.
 */
double term_polish(const TermSearch *search, Term *term);

#endif
