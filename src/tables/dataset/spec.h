/* What a user says about a data set. The scenario's data_fields and task_fields explain each
 * member. */
#ifndef MXOF_TABLES_DATASET_SPEC_H
#define MXOF_TABLES_DATASET_SPEC_H

#include "tables/data/format.h"

enum { MAX_THRESHOLDS = 64 };

typedef struct {
    const char *file, *shipped, *test, *group, *shape, *tasks_by, *positive;
    WordList target, ignore, numbers, categories, exact;
    float holdout;
    int split_seed, thresholds;
    TableFormat format;
} DataSpec;

/* Where one task's labels are. */
typedef struct {
    const char *name, *target, *file;
    WordList classes;
    int examples;          /* the most training rows of its class that may be seen, or 0 */
    const char *otherwise; /* for a site, the class that is not among `classes` */
} LabelSpec;

#endif
