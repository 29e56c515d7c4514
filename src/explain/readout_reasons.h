/* Why a read-out answered as it did: the matching rules that weigh most, and the training rows that
 * a row resembles. */
#ifndef MXOF_EXPLAIN_READOUT_REASONS_H
#define MXOF_EXPLAIN_READOUT_REASONS_H

#include "explain/deciding_rules.h"
#include "readout/readout.h"

enum { LIKE_ROWS = 3 };

typedef struct {
    const Readout *readout;
    const char **conditions; /* by hidden rule, once printed */
    const char *terms[MAX_TASKS][LONGEST_SHORT_LIST];
    BatchBits *values; /* of the batch in hand */
    float *fired;
    Arena arena;
} Reasons;

/* Each takes one that is all zeros but its read-out, or has been used. */
void reasons_take_batch(Reasons *reasons, const EncodedRows *encoded, const int *rows, int count);
void reasons_free(Reasons *reasons);

/* Distinct conditions that push a task towards an answer for a row of the batch, and then NULL. */
void reasons_find_rules(Reasons *reasons, int index, int task, bool answer,
                        const char *found[DECIDING_RULES]);

/* The nearest neurons' rows, by their places in the training file from 1; once for each row.
 * Returns how many there are. */
int reasons_find_rows(const Reasons *reasons, int index, int rows[LIKE_ROWS]);

#endif
