/*
 * The search for a short list of rules, in which the first rule that holds gives the class. A score
 * says what a rule is worth, and lists.h has the three that we use.
 */
#ifndef MXOF_TABLES_DISTIL_LIST_SEARCH_H
#define MXOF_TABLES_DISTIL_LIST_SEARCH_H

#include "tables/distil/rule_search.h"

enum { LONGEST_LIST = 300 };

typedef struct {
    Conjunction condition;
    int class;
    float chance; /* of that class, among the examples that it decides */
} ListRule;

/* All zeros is an empty one. */
typedef struct {
    ListRule rules[LONGEST_LIST + 1]; /* rules[count] is for the examples that are left */
    int count;
    Arena arena;
} DecisionList;

/* Place `count` stands for the end of the list. */
typedef struct {
    DecisionList *list;
    const ExampleSet *classes;
    int class_count;
    RuleSearch search; /* on the examples that were last aimed at */
    /* By place, the examples that get so far. By places from the end, those that the rest of the
     * list gets right. Each is worked out only as far as it is needed. */
    ExampleSet reaching[LONGEST_LIST + 1], right[LONGEST_LIST + 1];
    int known_reaching, known_right;
} ListSearch;

/* Starts `list` with no rules, and class 0 for the rest. The caller frees the search, which is NULL
 * when memory runs out. */
ListSearch *list_search_new(DecisionList *list, const Candidates *candidates,
                            const ExampleSet *classes, int class_count);

/* The condition is copied. */
void list_insert(ListSearch *search, int place, ListRule rule);
ListRule list_take_out(ListSearch *search, int place);

/* Gives the examples that no rule decides their commonest class. */
void list_choose_otherwise(ListSearch *search);

/* Appends the best rule for class 1 again and again, within the limits. */
void list_grow(ListSearch *search, RuleScore score, int most_rules, int most_tests);

/* Puts a new rule at that place or a better one, if one pays. */
void list_invent(ListSearch *search, RuleScore score, int class, int place);

/* Takes out each rule in turn, and puts it back improved if it pays. */
void list_revise(ListSearch *search, RuleScore score);

int list_tests(const DecisionList *list, const FragmentStore *store);

/* The examples that it gets right. */
int list_count_right(ListSearch *search);

/* Fills in the chances, and frees the search. False if memory ran out at any point. */
bool list_search_finish(ListSearch *search);

/* For each instance of a batch on which the store has been evaluated: the place that decides it. */
void list_decide(const DecisionList *list, const BatchBits *values, int places[BATCH_SIZE]);

#endif
