/*
 * The three uses of the list search. Each fills in a list over the candidates' store, whose arena
 * is to be freed even after a failure, which is one of memory.
 */
#ifndef MXOF_TABLES_DISTIL_LISTS_H
#define MXOF_TABLES_DISTIL_LISTS_H

#include "tables/distil/list_search.h"

enum { LONGEST_SHORT_LIST = 24, LONGEST_READING_LIST = 128 };

/* For the vote: some of the candidates, trimmed, that between them pick out class 1. */
bool list_find_cover(DecisionList *list, const Candidates *candidates);

/* For the read-out: a few rules for class 1, each of which makes the labels likelier. */
bool list_find_likely(DecisionList *list, const Candidates *candidates);

/*
 * For people: a list that is right as often as its length is worth, given the `mistakes` that the
 * full model expects. It starts from the candidates in order, the i-th for class `starts[i]`.
 * With two `classes` and `only_yes`, all rules are for class 1. `effort` is a share of the usual.
 */
typedef struct {
    const ExampleSet *classes;
    int class_count;
    bool only_yes;
    const int *starts;
    double mistakes, effort;
} ReadingPlan;

bool list_find_readable(DecisionList *list, const Candidates *candidates, const ReadingPlan *plan);

#endif
