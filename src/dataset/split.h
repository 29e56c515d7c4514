/* A data set, split and encoded: all that learning and testing need, and what a model keeps. */
#ifndef MXOF_DATASET_SPLIT_H
#define MXOF_DATASET_SPLIT_H

#include "base/random.h"
#include "dataset/encoding.h"

typedef struct {
    int count, tasks;
    int words;        /* per row */
    uint64_t *bits;   /* by row; bit a is attribute a */
    int8_t *labels;   /* by row, then task */
    uint8_t *sources; /* the file of each row */
    float *weights;   /* of each row, 1 on average; NULL if all are alike */
    int number_count; /* 0 in a model of format 1 */
    float *numbers;   /* by row, then column of numbers; NaN where one is missing */
    int *origins;     /* each row's place in its table, from 0; NULL in such a model */
} EncodedRows;

typedef struct {
    Encoding encoding;
    EncodedRows train, test;
    bool multiclass;
    uint8_t task_sources[MAX_TASKS];
    uint64_t hash;
} Split;

/* `testing` says for each row whether it is held out. NULL on failure. */
Split *split_new(const Dataset *dataset, const bool *testing, int thresholds, MxofError *error);
void split_free(Split *split);

/* When reading, the split must be all zeros. */
void split_archive(Split *split, Archive *archive);

/* The share of a task's training labels that are 1. */
double split_prior(const Split *split, int task);

/* Marks the training rows that are kept back, so that each task has at most `most[task]` of its own
 * class; 0 is no limit. */
void split_withhold(const Split *split, const int *most, bool *withheld);

/* Encodes rows of a table, whose column `columns[c]` stands for the encoding's column c. */
bool encoded_rows_fill(EncodedRows *encoded, const Encoding *encoding, const Table *table,
                       const int *columns, const int *rows, int count);
void encoded_rows_free(EncodedRows *encoded);

/* Lists the batch of rows that starts at `first`, and returns how many it has. */
int encoded_batch(const EncodedRows *encoded, int first, int rows[BATCH_SIZE]);

static inline const int8_t *encoded_labels(const EncodedRows *encoded, int row)
{
    return encoded->labels + (size_t)row * (size_t)encoded->tasks;
}

static inline double encoded_weight(const EncodedRows *encoded, int row)
{
    return encoded->weights ? (double)encoded->weights[row] : 1;
}

static inline const uint64_t *encoded_row(const EncodedRows *encoded, int row)
{
    return encoded->bits + (size_t)row * (size_t)encoded->words;
}

static inline const float *encoded_numbers(const EncodedRows *encoded, int row)
{
    return encoded->numbers + (size_t)row * (size_t)encoded->number_count;
}

/* Makes a batch of up to BATCH_SIZE rows. `inputs` needs room for whole words of attributes. */
void encoded_gather(const EncodedRows *encoded, const int *rows, int count, BatchBits *inputs);

#endif
