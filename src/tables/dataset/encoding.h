/*
 * How columns become Boolean attributes: each attribute is one test on one column. A missing
 * value fails every test on its column, except the test for being missing.
 */
#ifndef MXOF_TABLES_DATASET_ENCODING_H
#define MXOF_TABLES_DATASET_ENCODING_H

#include "learner/fragment/print.h"
#include "tables/dataset/dataset.h"

typedef enum { TEST_TRUE, TEST_EQUAL, TEST_AT_MOST, TEST_MISSING } TestKind;

typedef struct {
    int column;
    TestKind kind;
    Value operand;
} Test;

typedef struct {
    const char *name;
    ColumnRole role;
    bool dates;
    const char *other_value; /* of a two-valued category, which needs no test of its own */
    const char *unit;        /* of its numbers, or "" */
    bool codes;
    const char *shown; /* its name, in quotes if it could be taken for a formula */
    int number;        /* its place among a row's numbers, or -1 if no test reads it as one */
} EncodedColumn;

typedef struct {
    EncodedColumn *columns; /* all of the file's, in its order */
    int column_count;
    bool named;
    DecimalMark decimal; /* how the training rows were written */
    DateOrder date_order;
    int number_count;
    Test *tests; /* those of a column are together */
    int count, capacity;
    AttributeName *names;
    Arena arena;
} Encoding;

/* Chooses the tests from the given rows alone. To be freed even after a failure. */
bool encoding_fit(Encoding *encoding, Training training, int thresholds, MxofError *error);

/* For a Boolean problem, whose columns are D0, D1 and so on unless they have `names`. */
bool encoding_of_bits(Encoding *encoding, int bits, const AttributeName *names);

void encoding_free(Encoding *encoding);
void encoding_archive(Encoding *encoding, Archive *archive);

/* The value that a test compares with, as people read it. `room` may come to hold it. */
const char *encoding_operand_text(const Encoding *encoding, const Test *test, Numeral *room);

bool test_holds(const Test *test, Value value);

/* Prints a rule's condition without the tests that its other tests imply. */
void encoding_print_condition(Text *out, const Encoding *encoding, const FragmentStore *store,
                              Conjunction printed);

#endif
