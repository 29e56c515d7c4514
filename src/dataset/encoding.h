/*
 * How columns become Boolean attributes: each attribute is one test on one column. A missing
 * value fails every test on its column, except the test for being missing.
 */
#ifndef MXOF_DATASET_ENCODING_H
#define MXOF_DATASET_ENCODING_H

#include "dataset/dataset.h"
#include "fragment/print.h"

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
} EncodedColumn;

typedef struct {
    EncodedColumn *columns; /* all of the file's, in its order */
    int column_count;
    bool named;
    Test *tests; /* by column */
    int count, capacity;
    AttributeName *names;
    Arena arena;
} Encoding;

/* Chooses the tests from the given rows alone. To be freed even after a failure. */
bool encoding_fit(Encoding *encoding, const Dataset *dataset, const int *rows, int row_count,
                  int thresholds, MxofError *error);

/* For a Boolean problem, whose columns are D0, D1 and so on unless they have `names`. */
bool encoding_of_bits(Encoding *encoding, int bits, const AttributeName *names);

void encoding_free(Encoding *encoding);
void encoding_archive(Encoding *encoding, Archive *archive);

/* The value that a test compares with, as people read it. `room` may come to hold it. */
const char *encoding_operand_text(const Encoding *encoding, const Test *test, Numeral *room);

/* Whether a column is one of numbers that some test reads, and how many such there are. */
bool encoding_has_numbers(const Encoding *encoding, int column);
int encoding_number_count(const Encoding *encoding);

bool test_holds(const Test *test, Value value);

/* Prints a rule's condition without the tests that its other tests imply. */
void encoding_print_condition(Text *out, const Encoding *encoding, const FragmentStore *store,
                              const Literal *literals, int count);

#endif
