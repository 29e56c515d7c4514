/* Rows of data as the learner reads them: the outcome of each test, with the labels and the
 * numbers. */
#ifndef MXOF_TABLES_DATASET_ENCODED_ROWS_H
#define MXOF_TABLES_DATASET_ENCODED_ROWS_H

#include "base/bits.h"
#include "tables/dataset/encoding.h"

/* It stands for any number that is larger, infinity too. */
#define HUGE_NUMBER 1e30F

typedef struct {
    int count, tasks;
    int words;         /* per row */
    uint64_t *bits;    /* by row; bit a is attribute a */
    int8_t *labels;    /* by row, then task */
    uint16_t *sources; /* the file of each row */
    float *weights;    /* of each row, 1 on average; NULL if all are alike */
    int *units;        /* by row: the first of those that no split may part it from; or NULL */
    int number_count;  /* 0 in a model of format 1 */
    float *numbers;    /* by row, then column of numbers; NaN where one is missing */
    int *origins;      /* each row's place in its file, from 0; NULL in such a model */
} EncodedRows;

/* Encodes rows of a table, whose column `columns[c]` stands for the encoding's column c. */
bool encoded_rows_fill(EncodedRows *encoded, const Encoding *encoding, const Table *table,
                       const int *columns, const int *rows, int count);
/* Some rows under another encoding of the same columns. They have no labels. Free them in any case.
 */
bool encoded_rows_recode(EncodedRows *recoded, const Encoding *encoding, const EncodedRows *encoded,
                         const Encoding *from, const int *rows, int count);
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

static inline int encoded_unit(const EncodedRows *encoded, int row)
{
    return encoded->units ? encoded->units[row] : row;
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

/* Each CF's value on such a batch, which the caller frees; or NULL. */
BatchBits *encoded_evaluate(const EncodedRows *encoded, const int *rows, int count,
                            const FragmentStore *store);

bool encoded_rows_make_labels(EncodedRows *encoded, int tasks);

/* The numbers came with format 2, and stand apart from the rest. */
void encoded_rows_archive(EncodedRows *encoded, int attributes, int tasks, Archive *archive);
void encoded_rows_archive_numbers(EncodedRows *encoded, const Encoding *encoding, Archive *archive);

/* The numbers of files, as in a Dataset. */
void archive_file_numbers(Archive *archive, uint16_t *numbers, int count);

#endif
