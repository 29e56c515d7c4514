/* The names that a scenario gives to its inputs, and to parts of formulas. */
#ifndef MXOF_LEARNER_FRAGMENT_NAMES_H
#define MXOF_LEARNER_FRAGMENT_NAMES_H

#include "base/words.h"
#include "learner/fragment/arithmetic.h"

enum { MAX_PARTS = 256, MAX_GROUPS = 64, MAX_PHRASES = 512 };

typedef struct {
    const char *name, *formula;
    Literal literal; /* in the store of the FormulaNames; NO_LITERAL unless it is one bit */
    Number value;
} NamedPart;

/* Inputs that belong together, as a number or a board. */
typedef struct {
    const char *name;
    int first, count;
    int columns; /* of a board; 0 for a number */
} InputGroup;

typedef struct {
    WordList inputs;
    InputGroup groups[MAX_GROUPS];
    int group_count;
    int phrases[MAX_PHRASES]; /* the counts and comparisons that the groups suggest, in the store */
    int phrase_count;
    NamedPart parts[MAX_PARTS];
    int part_count;
    FragmentStore store;
} FormulaNames;

#endif
