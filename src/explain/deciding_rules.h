/* The matching rules that weigh most for an answer in Eq. 5, for a batch of rows at a time. */
#ifndef MXOF_EXPLAIN_DECIDING_RULES_H
#define MXOF_EXPLAIN_DECIDING_RULES_H

#include "dataset/split.h"
#include "xof/vote.h"

enum { DECIDING_RULES = 3 };

typedef struct {
    const Learner *learner;
    const Encoding *encoding;
    struct RankedRule *ranked[2]; /* for each answer, the weightiest first */
    int counts[2];
    const char **conditions; /* by slot, once printed */
    BatchBits *values;
    Arena arena;
} DecidingRules;

void deciding_rules_init(DecidingRules *rules, const Learner *learner, const Encoding *encoding);
void deciding_rules_free(DecidingRules *rules);

/* Fills in distinct conditions, and then NULL, for each row that is in `answered[0]` or
 * `answered[1]`. */
void deciding_rules_find(DecidingRules *rules, const EncodedRows *encoded, const int *rows,
                         int count, const BatchBits answered[2],
                         const char *found[BATCH_SIZE][DECIDING_RULES]);

#endif
