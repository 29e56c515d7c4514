/* The names that a scenario gives to its inputs, and to parts of formulas. */
#ifndef MXOF_LEARNER_FRAGMENT_NAMES_H
#define MXOF_LEARNER_FRAGMENT_NAMES_H

#include "base/error.h"
#include "base/words.h"
#include "learner/fragment/arithmetic.h"

enum { MAX_PARTS = 256, MAX_GROUPS = 64, MAX_PHRASES = 512 };

#define MAX_RANGE 1e15 /* so that a range's ends are exact as doubles */

typedef struct {
    const char *name, *formula;
    Literal literal; /* in the store of the FormulaNames; NO_LITERAL unless it is one bit */
} NamedPart;

typedef enum {
    GROUP_BITS,  /* a number in binary, lowest bit first, which has every value that fits */
    GROUP_RANGE, /* the same from `least` to `most`; in two's complement if `least` < 0 */
    GROUP_BOARD, /* cells, by rows */
    GROUP_VALUES /* an attribute for each value, of which exactly one is 1 */
} GroupKind;

/* Inputs that belong together. */
typedef struct {
    const char *name;
    int first, count;
    int columns; /* of a board; otherwise 0 */
    GroupKind kind;
    double least, most;  /* of a number; past 2^53, `most` is rounded up */
    const char **values; /* `count` of them, for GROUP_VALUES */
} InputGroup;

typedef struct {
    WordList inputs; /* one for each attribute; that of a value is such as "colour == red" */
    InputGroup groups[MAX_GROUPS];
    int group_count;
    int phrases[MAX_PHRASES]; /* the counts and comparisons that the groups suggest, in the store */
    int phrase_count;
    NamedPart parts[MAX_PARTS];
    int part_count;
    FragmentStore store;
} FormulaNames;

static inline bool group_is_number(const InputGroup *group)
{
    return group->kind == GROUP_BITS || group->kind == GROUP_RANGE;
}

/* The group that an attribute belongs to, or NULL. Here and below, `names` may be NULL. */
const InputGroup *names_group_of(const FormulaNames *names, int attribute);

/* What a name stands for, by its place among the inputs, the groups or the parts. */
typedef struct {
    enum { MEANS_NOTHING, MEANS_INPUT, MEANS_GROUP, MEANS_PART } kind;
    int index;
} Meaning;

/* A name that is spelled exactly so comes before one that differs in case. */
Meaning names_find(const FormulaNames *names, const char *name);

/* The same among a group's values. -1 if there is none. */
int group_find_value(const InputGroup *group, const char *value);

void names_suggest(const FormulaNames *names, Suggestion *suggestion);

/* The bytes of the word that starts here: letters, digits and underscores in any script, and then
 * any indices, as in A[0]. */
size_t name_length(const char *text);

/* Such as D7. */
bool name_is_numbered(const char *name);

/* As a formula has it, which is between backticks unless it is a word with no other meaning. */
void name_print(Text *out, const char *name);

/* Such as "colour == red", or "colour != red". */
void value_print(Text *out, const InputGroup *group, int value, bool holds);

/* Checks that a word is fit to be a new name. */
bool names_check_new(const FormulaNames *names, const char *name, MxofError *error);

/* Only that it is not taken. */
bool names_check_unused(const FormulaNames *names, const char *name, MxofError *error);

#endif
