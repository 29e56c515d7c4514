/*
 * A list of rules to read, in which the first rule that holds gives the class. It starts from the
 * read-out's short lists, and a rule then loses the tests that earlier rules make needless.
 */
#ifndef MXOF_EXPLAIN_CLASS_LIST_H
#define MXOF_EXPLAIN_CLASS_LIST_H

#include "readout/readout.h"

enum { LONGEST_CLASS_LIST = 128 };

typedef struct {
    Term terms[LONGEST_CLASS_LIST]; /* their CFs are the read-out's */
    int classes[LONGEST_CLASS_LIST +
                1]; /* where a term is the first to hold, and where none does */
    int count;
} ClassList;

/*
 * From the training rows, with `examples` as in split_withhold. For NO_TASK the classes are the
 * tasks. For one task they are 0 and 1, and all rules are for 1.
 */
void class_list_find(ClassList *list, const Readout *readout, const int *examples, int task);

#endif
