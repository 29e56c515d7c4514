/* The names that a scenario gives to its inputs, and to parts of formulas. */
#ifndef MXOF_FRAGMENT_NAMES_H
#define MXOF_FRAGMENT_NAMES_H

#include "base/words.h"
#include "fragment/store.h"

enum { MAX_PARTS = 256 };

typedef struct {
    const char *name, *formula;
    Literal literal; /* in the store of the FormulaNames */
} NamedPart;

typedef struct {
    WordList inputs;
    NamedPart parts[MAX_PARTS];
    int part_count;
    FragmentStore store;
} FormulaNames;

#endif
