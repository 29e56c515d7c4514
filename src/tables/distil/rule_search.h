/* Improving one rule, which should hold on one set of examples and not on another. */
#ifndef MXOF_TABLES_DISTIL_RULE_SEARCH_H
#define MXOF_TABLES_DISTIL_RULE_SEARCH_H

#include "tables/distil/candidates.h"

/* What a rule is worth. Each test in it must pay its price. */
typedef struct {
    bool by_likelihood; /* what it tells of the examples; otherwise its hits, less: */
    double miss_cost;   /* for each example that it should avoid */
    double price;
    bool adds_tests; /* the search may go beyond the candidates' own */
} RuleScore;

typedef struct {
    const Candidates *candidates;
    RuleScore score;
    ExampleSet sides[2]; /* the examples to avoid, and those to match */
    int totals[2];
} RuleSearch;

/* By likelihood, at the price of naming one of the tests. */
RuleScore rule_score_by_likelihood(const Examples *examples);

/* How many examples of each side are in the set. */
void rule_search_count(const RuleSearch *search, const ExampleSet *matched, int counts[2]);

double rule_worth_of(const RuleSearch *search, const int counts[2], int tests);
double rule_worth(const RuleSearch *search, Conjunction condition);

/* Drops, adds and swaps tests for as long as that helps, and returns the worth. The condition has
 * room for LONGEST_CONDITION, and may start empty. */
double rule_polish(const RuleSearch *search, Conjunction *condition);

/* Puts one of a CF's operands in its place, wherever that is worth more. */
void rule_unwrap(const RuleSearch *search, Conjunction condition);

#endif
