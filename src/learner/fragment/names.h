/* The names that a scenario gives to its inputs, to parts of formulas and to its tasks. */
#ifndef MXOF_LEARNER_FRAGMENT_NAMES_H
#define MXOF_LEARNER_FRAGMENT_NAMES_H

#include "base/error.h"
#include "base/words.h"
#include "learner/fragment/arithmetic.h"

enum { MAX_PARTS = 256, MAX_GROUPS = 64 };

#define MAX_RANGE 1e15 /* so that a range's ends are exact as doubles */

typedef struct {
    const char *name, *formula;
    Literal literal; /* in the names' store; NO_LITERAL unless it is one bit and steady */
    bool steady;     /* it names no task, and so never changes */
} NamedPart;

typedef struct {
    const char *name;
    const char *formula; /* NULL if a table or a program gives its classes */
    int output;          /* from 1: a bit of the formula's number; or 0 */
    int bits;
    bool built_in; /* nobody typed the formula */
} NamedTask;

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
    InputGroup *groups;
    int group_count;
    NamedPart *parts;
    int part_count;
    NamedTask *tasks; /* as they are at some time of the run */
    int task_count;
    bool tasks_last; /* in an old model, `A` is the input `a` even if a task is named so */
    FragmentStore store;
} FormulaNames;

static inline bool group_is_number(const InputGroup *group)
{
    return group->kind == GROUP_BITS || group->kind == GROUP_RANGE;
}

/* The group that an attribute belongs to, or NULL. Here and below, `names` may be NULL. */
const InputGroup *names_group_of(const FormulaNames *names, int attribute);

/* What a name stands for, by its place among the inputs, the groups, the parts or the tasks. */
typedef struct {
    enum { MEANS_NOTHING, MEANS_INPUT, MEANS_GROUP, MEANS_PART, MEANS_TASK } kind;
    int index;
} Meaning;

/* A name that is spelled exactly so comes before one that differs in case, and a part before a
 * task. */
Meaning names_find(const FormulaNames *names, const char *name);

/* The same among a group's values. -1 if there is none. */
int group_find_value(const InputGroup *group, const char *value);

void names_suggest(const FormulaNames *names, Suggestion *suggestion);

/* The bytes of the word that starts here: letters, digits and underscores in any script, and then
 * any indices, as in A[0], and the # of CS#. */
size_t name_length(const char *text);

/* The 7 of D7, or -1 for any other kind of name. */
int name_number(const char *name);

/* As a formula has it, which is between backticks unless it is a word with no other meaning. */
void name_print(Text *out, const char *name);

/* Such as "colour == red", or "colour != red". */
void value_print(Text *out, const InputGroup *group, int value, bool holds);

/* Checks that a word is fit to be a new name. */
bool names_check_new(const FormulaNames *names, const char *name, MxofError *error);

/* Checks that a task of so many bits can be told from the inputs and the parts. */
bool names_check_task(const FormulaNames *names, const char *name, const char *formula, int bits,
                      MxofError *error);

/* Only that it is not taken. */
bool names_check_unused(const FormulaNames *names, const char *name, MxofError *error);

#endif
