/* The first step to an answer: a few of a task's rules that between them pick out one class. */
#ifndef MXOF_ANSWER_COVER_H
#define MXOF_ANSWER_COVER_H

#include "answer/examples.h"
#include "xof/rulebook.h"

enum { MOST_CANDIDATES = 1536, MOST_TERMS = 300, LONGEST_TERM = 24 };

typedef struct {
    Literal literals[LONGEST_TERM];
    int length;
} Term;

/* The fittest rules, with what each matches. */
typedef struct {
    const Examples *examples;
    FragmentStore store;
    ExampleSet *values; /* by fragment; only leaves, and those that a term has, are filled in */
    Term terms[MOST_CANDIDATES];
    ExampleSet *matched;          /* by term */
    int hits[MOST_CANDIDATES][2]; /* by term and class */
    int count;
} Candidates;

/* The class is `class` where any term holds, and the other elsewhere. */
typedef struct {
    bool class;
    Term terms[MOST_TERMS];
    int count;
    int wrong, leaves;
} Cover;

/* NULL when memory runs out. */
Candidates *candidates_new(const RuleBook *book, const Examples *examples);
void candidates_free(Candidates *candidates);

/*
 * Takes, again and again, the rule that mends most, where one example of the wrong class counts as
 * `strictness` of the right. Then drops each literal and term that the examples do not need.
 */
void cover_find(Cover *cover, const Candidates *candidates, bool class, int strictness,
                int most_leaves);

#endif
