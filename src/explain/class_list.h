/*
 * One list of rules for all classes, in which the first rule that holds gives the class. It starts
 * from the tasks' short lists, and a rule then loses the tests that earlier rules make needless.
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

/* From the training rows. `examples` is as in split_withhold. */
void class_list_find(ClassList *list, const Readout *readout, const int *examples);

#endif
