/* A task's fittest rules, with the examples that each matches. Lists of rules start from them. */
#ifndef MXOF_TABLES_DISTIL_CANDIDATES_H
#define MXOF_TABLES_DISTIL_CANDIDATES_H

#include "learner/xof/rulebook.h"
#include "tables/distil/examples.h"

enum { MOST_CANDIDATES = 1536, LONGEST_CONDITION = 24 };

typedef struct {
    const Examples *examples;
    FragmentStore store;
    ExampleSet *values; /* by fragment */
    Conjunction conditions[MOST_CANDIDATES];
    ExampleSet *matched; /* by condition */
    int count;
    Arena arena;
} Candidates;

/* NULL when memory runs out. The examples' labels may change afterwards. */
Candidates *candidates_new(const RuleBook *book, const Examples *examples);
void candidates_free(Candidates *candidates);

/* The examples on which a condition over the candidates' store holds. */
void candidates_match(const Candidates *candidates, Conjunction condition, ExampleSet *matched);

#endif
