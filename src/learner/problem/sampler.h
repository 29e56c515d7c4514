/* Drawing training rows. The tasks of one file get the same rows, and rare classes come up more. */
#ifndef MXOF_LEARNER_PROBLEM_SAMPLER_H
#define MXOF_LEARNER_PROBLEM_SAMPLER_H

#include "tables/dataset/split.h"

typedef struct {
    const EncodedRows *encoded;
    int task;
    int *rows;
    double *totals; /* running sums of the rows' weights */
    int count;
    double positive_share; /* of the draws */
} Sampler;

bool sampler_init(Sampler *sampler, const Split *split, int task, const int *examples);
void sampler_free(Sampler *sampler);

/* Fills in a batch's inputs, and the two Columns of its labels. */
void sampler_draw(const Sampler *sampler, Random random, BatchBits *inputs, BatchBits *truth,
                  BatchBits *labelled);

#endif
