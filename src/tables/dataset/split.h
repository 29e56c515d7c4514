/* A data set, split and encoded: all that learning and testing need, and what a model keeps. */
#ifndef MXOF_TABLES_DATASET_SPLIT_H
#define MXOF_TABLES_DATASET_SPLIT_H

#include "base/random.h"
#include "base/task_set.h"
#include "tables/dataset/encoded_rows.h"

typedef struct Split {
    Encoding encoding;
    EncodedRows train, test; /* in training, the copies of a record are one row of greater weight */
    bool multiclass;
    bool by_site; /* a task's `examples` count all of its rows, and not just those of its class */
    uint16_t task_sources[MAX_TASKS];
    float priors[MAX_TASKS]; /* the share of each task's training labels that are 1 */
    TaskSet untaught;        /* the tasks that have no training labels */
    uint64_t hash;
    uint64_t luck;                 /* decides which rows split_withhold keeps back */
    struct Split *lone[MAX_TASKS]; /* what each task would have if it were the only one; or NULL */
} Split;

/* `testing` says for each row whether it is held out. NULL on failure. */
Split *split_new(const Dataset *dataset, const bool *testing, int thresholds, MxofError *error);
void split_free(Split *split);

/* Whether there are several tasks, each with rows of its own. */
bool split_has_sites(const Split *split);

/* Fills in `lone`, from what the split was made from. */
bool split_set_apart(Split *split, const Dataset *dataset, const bool *testing, int thresholds,
                     MxofError *error);

/* When reading, the split must be all zeros. */
void split_archive(Split *split, Archive *archive);

/* For each training row, whether it is kept back so that each task has at most `most[task]` of its
 * own class; 0 or NULL is no limit. The caller frees them. NULL when memory runs out. */
bool *split_withhold(const Split *split, const int *most);

#endif
