/* A function of several outputs that is given by rows, as in a PLA file. */
#ifndef MXOF_LEARNER_PROBLEM_TRUTH_TABLE_H
#define MXOF_LEARNER_PROBLEM_TRUTH_TABLE_H

#include "base/error.h"
#include "base/limits.h"
#include "base/random.h"
#include "learner/fragment/evaluate.h"

/* A narrow table is written out for every input, and so may be long. A wider one is searched. */
enum { MAX_TABLE_INPUTS = 64, MAX_NARROW_INPUTS = 20 };
enum { MAX_NARROW_ROWS = 1 << MAX_NARROW_INPUTS, MAX_WIDE_ROWS = 16399 };

/* The inputs that a row stands for. Each mask has a bit for each input. */
typedef struct {
    uint64_t fixed, values;
} Cube;

/* What a row says of an output. Where rows overlap the first of these wins, and an output of which
 * nothing is said is free. */
typedef enum { CELL_FREE, CELL_ON, CELL_OFF, CELL_OTHERWISE_ON, CELL_SILENT } TableCell;

#define CELL_LETTERS "-10+~"

typedef struct {
    int inputs, outputs;
    int count, capacity;
    Cube *cubes;
    uint8_t *cells;   /* TableCells by row, then output */
    uint64_t *planes; /* of a narrow table: by output, word of 64 inputs, then TableCell */
    bool covered;     /* one row gives a value to whatever the others leave */
} TruthTable;

/* With room in the arena for so many rows, or as many as a table may have. */
bool truth_table_init(TruthTable *table, int inputs, int outputs, size_t rows, Arena *arena,
                      MxofError *error);
bool truth_table_add(TruthTable *table, Cube cube, const uint8_t *cells, MxofError *error);

/* From letters of 0, 1 or -. */
Cube cube_parse(const char *letters, int inputs);

/* Adds such a row as "01-1 10-~", which may end with a line feed. The first sets the table's size,
 * with room for `rows`. */
bool truth_table_parse_row(TruthTable *table, const char *text, size_t rows, Arena *arena,
                           MxofError *error);
void truth_table_print_row(Text *out, const TruthTable *table, int row);

static inline TableCell truth_table_cell(const TruthTable *table, int row, int output)
{
    return table->cells[(size_t)row * (size_t)table->outputs + (size_t)output];
}

/* An output to which such a row and one of the table's would give both 0 and 1, or NO_TASK. */
int truth_table_dispute(const TruthTable *table, Cube cube, const uint8_t *cells);

uint64_t truth_table_hash(const TruthTable *table);

/* An output's values on a batch of inputs, and where it has any. */
BatchBits truth_table_labels(const TruthTable *table, int output, const BatchBits *inputs,
                             BatchBits *specified);

/* Moves each of a batch of random inputs into a random row, so that narrow rows come up too. If one
 * row covers all inputs, half of them stay as they are, and in a wide table a quarter are just
 * beside a row. */
void truth_table_confine(const TruthTable *table, BatchBits *inputs, Random *random);

#endif
