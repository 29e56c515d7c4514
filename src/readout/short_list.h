/*
 * A task's short list: a few rules for its class, in order, in which each test pays its way. They
 * start from the task's own rules or from single tests, and gain and lose tests while that helps.
 */
#ifndef MXOF_READOUT_SHORT_LIST_H
#define MXOF_READOUT_SHORT_LIST_H

#include "answer/cover.h"
#include "dataset/split.h"

enum { LONGEST_SHORT_LIST = 24 };

typedef struct {
    Term terms[LONGEST_SHORT_LIST];
    float chances[LONGEST_SHORT_LIST +
                  1]; /* of the class, where a term is the first to hold, and where none does */
    int count;
} ShortList;

/* Some training rows as examples. Their `inputs` are to be freed even after a failure. */
bool examples_of_rows(Examples *examples, const Split *split, const int *rows, int count);
void examples_label(Examples *examples, const Split *split, const int *rows, int count, int task);

/* Its CFs are put in `store`. False when memory runs out. */
bool short_list_find(ShortList *list, FragmentStore *store, const RuleBook *book,
                     const Examples *examples);

/* For each row of a batch on which the store has been evaluated: the first term that holds, or
 * `count`. */
void terms_first_holding(const Term *terms, int count, const BatchBits *values,
                         int firsts[BATCH_SIZE]);

#endif
