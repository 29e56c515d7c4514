/* Tasks whose labels are on the same rows, and which are fitted together on those rows alone. */
#ifndef MXOF_TABLES_READOUT_GROUP_H
#define MXOF_TABLES_READOUT_GROUP_H

#include "tables/readout/readout.h"

enum { FEW_EXAMPLES = 25 };

typedef struct {
    int tasks[MAX_TASKS]; /* by output */
    int *rows, *units;    /* in random order */
    Regression regression;
    int checked;
    float *targets, *weights;
    float *labels, *scores[READOUT_PARTS]; /* of the checked rows */
    float means[MAX_TASKS];
    double errors[READOUT_PARTS]; /* infinite for a part that is missing */
    double evidence[MAX_TASKS];   /* the log-odds that there is anything to learn */
    float *rule_weights, rule_offsets[MAX_TASKS];
} Group;

/* Takes the first of the tasks that are `left`, and all like it. To be closed even after a failure.
 */
bool group_open(Group *group, const ReadoutPlan *plan, TaskSet *left);
void group_close(Group *group);

#endif
