/*
 * Why a predictor answered as it did: the weightiest conditions that hold, and the training rows
 * that a row resembles.
 */
#ifndef MXOF_REPORT_EXPLAIN_REASONS_H
#define MXOF_REPORT_EXPLAIN_REASONS_H

#include "report/predict/predictor.h"

enum { MOST_REASONS = 3 };

/* For one task. Start with all zeros. */
typedef struct {
    Grounds grounds[2];    /* for each answer */
    const char **texts[2]; /* of those, once printed */
    Arena arena;
    /* By row of the last batch. Each list ends early with NULL or 0. */
    const char *conditions[BATCH_SIZE][MOST_REASONS];
    int like_rows[BATCH_SIZE][MOST_REASONS]; /* by their places in the training file, from 1 */
} Reasons;

/* With classes, only the chosen one has reasons. The encoding is that of the rows. */
void reasons_find(Reasons *reasons, const Predictor *predictor, int task, const Encoding *encoding,
                  Instances instances, const Prediction *prediction);
void reasons_free(Reasons *reasons);

/* The neurons by which rows resemble each other, or NULL. */
const Neurons *reasons_neurons(const Predictor *predictor, int task);

#endif
