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

/* Classes have one list between them. Labels have one each, with the classes 0 and 1, and all its
 * rules for 1. */
static inline int class_lists_count(const Readout *readout)
{
    return readout->split->multiclass ? 1 : readout->tasks;
}

/* From the training rows that are not withheld. The caller frees them. */
ClassList *class_lists_find(const Readout *readout, const bool *withheld);

#endif
