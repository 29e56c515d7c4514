/* A function of several outputs that is given by rows, as in a PLA file. */
#ifndef MXOF_LEARNER_PROBLEM_TRUTH_TABLE_H
#define MXOF_LEARNER_PROBLEM_TRUTH_TABLE_H

#include "base/error.h"
#include "base/random.h"
#include "base/task_set.h"
#include "learner/fragment/evaluate.h"

enum { MAX_TABLE_INPUTS = 64, MAX_TABLE_ROWS = 16400 };

/* A set of inputs, and what it says of each output. */
typedef struct {
    uint64_t fixed, values;
    TaskSet on, off, free;
} TableRow;

/* Where rows overlap, `free` wins over `on`, and `on` over `off`. What no row mentions is free. */
typedef struct {
    int inputs, outputs;
    TableRow *rows;
    int count;
} TruthTable;

/* Reads such a row as "01-1 10-~". The first that is read sets the table's size. */
bool table_row_parse(TruthTable *table, TableRow *row, const char *text, MxofError *error);
void table_row_print(Text *out, const TruthTable *table, TableRow row);

uint64_t truth_table_hash(const TruthTable *table);

/* An output's values on a batch of inputs, and where it has any. */
BatchBits truth_table_labels(const TruthTable *table, int output, const BatchBits *inputs,
                             BatchBits *specified);

/* Moves each of a batch of random inputs into a random row, so that narrow rows come up too. If one
 * row covers all inputs, half of them stay as they are. */
void truth_table_confine(const TruthTable *table, BatchBits *inputs, Random *random);

#endif
