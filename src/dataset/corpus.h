/* A data set, split and encoded: all that learning and testing need, and what a model keeps. */
#ifndef MXOF_DATASET_CORPUS_H
#define MXOF_DATASET_CORPUS_H

#include "base/random.h"
#include "dataset/encoding.h"

typedef struct {
    int count, tasks;
    int words;        /* per row */
    uint64_t *bits;   /* by row; bit a is attribute a */
    int8_t *labels;   /* by row, then task */
    uint8_t *sources; /* the file of each row */
    float *weights;   /* of each row, 1 on average; NULL if all are alike */
} Examples;

typedef struct {
    Encoding encoding;
    Examples train, test;
    bool multiclass;
    uint8_t task_sources[MAX_TASKS];
    uint64_t hash;
} Corpus;

/* `testing` says for each row whether it is held out. NULL on failure. */
Corpus *corpus_new(const Dataset *dataset, const bool *testing, int thresholds, MxofError *error);
void corpus_free(Corpus *corpus);

/* When reading, the corpus must be all zeros. */
void corpus_archive(Corpus *corpus, Archive *archive);

/* The share of a task's training labels that are 1. */
double corpus_prior(const Corpus *corpus, int task);

/* Encodes rows of a sheet, whose column `columns[c]` stands for the encoding's column c. */
bool examples_encode(Examples *examples, const Encoding *encoding, const Sheet *sheet,
                     const int *columns, const int *rows, int count);
void examples_free(Examples *examples);

static inline const int8_t *examples_labels(const Examples *examples, int row)
{
    return examples->labels + (size_t)row * (size_t)examples->tasks;
}

static inline double examples_weight(const Examples *examples, int row)
{
    return examples->weights ? (double)examples->weights[row] : 1;
}

static inline const uint64_t *examples_row(const Examples *examples, int row)
{
    return examples->bits + (size_t)row * (size_t)examples->words;
}

/* Makes a batch of up to BATCH_SIZE rows. `inputs` needs room for whole words of attributes. */
void examples_gather(const Examples *examples, const int *rows, int count, Column *inputs);

#endif
