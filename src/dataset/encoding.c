#include "dataset/encoding.h"

#include <stdio.h>
#include <stdlib.h>

#include "data/date.h"
#include "dataset/thresholds.h"

enum { MOST_CATEGORIES = 1024, FEW_COUNTS = 6 };

typedef struct {
    Encoding *encoding;
    const Dataset *dataset;
    const int *rows;
    int row_count;
    int thresholds;
} Fitter;

bool test_holds(const Test *test, Value value)
{
    switch (test->kind) {
    case TEST_TRUE: return value_truth(value) > 0;
    case TEST_EQUAL: return value_compare(value, test->operand) == 0;
    case TEST_AT_MOST: return value.number <= test->operand.number;
    case TEST_MISSING: break;
    }
    return value_is_missing(value);
}

const char *encoding_operand_text(const Encoding *encoding, const Test *test, Numeral *room)
{
    if (!encoding->columns[test->column].dates || test->operand.word)
        return value_text(test->operand, room);
    *room = numeral_date(test->operand.number);
    return room->text;
}

bool encoding_has_numbers(const Encoding *encoding, int column)
{
    int first = 0;
    for (int left = encoding->count; left > 1; left -= left / 2)
        first += encoding->tests[first + left / 2 - 1].column < column ? left / 2 : 0;
    return encoding->columns[column].role == COLUMN_NUMBER && encoding->count > 0 &&
           encoding->tests[first].column == column;
}

int encoding_number_count(const Encoding *encoding)
{
    int count = 0;
    for (int column = 0; column < encoding->column_count; column++)
        count += encoding_has_numbers(encoding, column);
    return count;
}

void encoding_free(Encoding *encoding)
{
    free(encoding->tests);
    arena_free(&encoding->arena);
}

static void add_test(Encoding *encoding, int column, TestKind kind, Value operand)
{
    if (operand.word)
        operand.word = arena_text(&encoding->arena, operand.word);
    if (RESERVE(encoding->tests, encoding->capacity, encoding->count + 1))
        encoding->tests[encoding->count++] = (Test){column, kind, operand};
    else
        encoding->arena.failed = true;
}

static const char *join(Arena *arena, const char *name, const char *relation, const char *operand)
{
    Text text = {0};
    text_printf(&text, "%s %s %s", name, relation, operand);
    const char *joined = arena_text(arena, text_string(&text));
    arena->failed |= text.failed;
    text_free(&text);
    return joined;
}

/* Where values may be missing, the opposite of "x <= 2" is not "x > 2". */
static AttributeName name_test(Encoding *encoding, const Test *test, bool complete)
{
    const EncodedColumn *column = &encoding->columns[test->column];
    Arena *arena = &encoding->arena;
    Numeral room;
    const char *operand = encoding_operand_text(encoding, test, &room);
    switch (test->kind) {
    case TEST_TRUE: return (AttributeName){column->name, NULL};
    case TEST_AT_MOST:
        return (AttributeName){join(arena, column->name, "<=", operand),
                               complete ? join(arena, column->name, ">", operand) : NULL};
    case TEST_EQUAL:
        return (AttributeName){join(arena, column->name, "=", operand),
                               *column->other_value
                                   ? join(arena, column->name, "=", column->other_value)
                                   : join(arena, column->name, "!=", operand)};
    case TEST_MISSING: break;
    }
    return (AttributeName){join(arena, column->name, "=", "?"),
                           join(arena, column->name, "!=", "?")};
}

/* A column's test for being missing, if it has one, is its last. */
static bool name_tests(Encoding *encoding)
{
    encoding->names =
        arena_alloc(&encoding->arena, (size_t)encoding->count + 1, sizeof *encoding->names);
    for (int i = encoding->count - 1, incomplete = -1; encoding->names && i >= 0; i--) {
        const Test *test = &encoding->tests[i];
        incomplete = test->kind == TEST_MISSING ? test->column : incomplete;
        encoding->names[i] = name_test(encoding, test, test->column != incomplete);
    }
    return !encoding->arena.failed;
}

static bool fit_category(const Fitter *fitter, int column, bool complete, MxofError *error)
{
    Value values[MOST_CATEGORIES + 1];
    const int count = column_values(&fitter->dataset->table, column, fitter->rows,
                                    fitter->row_count, MOST_CATEGORIES, values);
    EncodedColumn *encoded = &fitter->encoding->columns[column];
    if (count > MOST_CATEGORIES)
        return error_input(
            error,
            "the column '%s' has more categories than the limit of %d; leave it out with --ignore",
            encoded->name, MOST_CATEGORIES);
    const bool paired = count == 2 && complete;
    Numeral room;
    if (paired)
        encoded->other_value = arena_text(&fitter->encoding->arena, value_text(values[1], &room));
    for (int i = 0; i < count - paired; i++)
        add_test(fitter->encoding, column, TEST_EQUAL, values[i]);
    return true;
}

/* A few whole numbers, such as legs, may be codes as much as quantities, so they get both tests. */
static bool fit_counts(const Fitter *fitter, int column)
{
    Value values[FEW_COUNTS + 1];
    const int count = column_values(&fitter->dataset->table, column, fitter->rows,
                                    fitter->row_count, FEW_COUNTS, values);
    bool whole = count > 2 && count <= FEW_COUNTS;
    for (int i = 0; whole && i < count; i++)
        whole = values[i].number == floor(values[i].number);
    for (int i = 0; whole && i < count; i++) {
        add_test(fitter->encoding, column, TEST_EQUAL, values[i]);
        if (i > 0 && i < count - 2)
            add_test(fitter->encoding, column, TEST_AT_MOST, values[i]);
    }
    return whole;
}

static bool fit_column(const Fitter *fitter, int column, MxofError *error)
{
    const ColumnRole role = fitter->dataset->roles[column];
    const Value none = {0, NULL};
    const bool full = table_column_is_full(&fitter->dataset->table, column);
    bool complete = true;
    for (int i = 0; !full && complete && i < fitter->row_count; i++)
        complete = !value_is_missing(table_value(&fitter->dataset->table, column, fitter->rows[i]));
    if (role == COLUMN_BOOLEAN)
        add_test(fitter->encoding, column, TEST_TRUE, none);
    if (role == COLUMN_CATEGORY && !fit_category(fitter, column, complete, error))
        return false;
    if (role == COLUMN_NUMBER && !fit_counts(fitter, column)) {
        double cuts[MAX_THRESHOLDS];
        const int count = thresholds_choose(fitter->dataset, column, fitter->rows,
                                            fitter->row_count, fitter->thresholds, cuts);
        if (count < 0)
            return error_memory(error);
        for (int i = 0; i < count; i++)
            add_test(fitter->encoding, column, TEST_AT_MOST, (Value){cuts[i], NULL});
    }
    if (!complete)
        add_test(fitter->encoding, column, TEST_MISSING, none);
    return fitter->encoding->count <= MAX_ATTRIBUTES ||
           error_input(error,
                       "the columns need more tests than the limit of %d; ignore some, or lower "
                       "'thresholds'",
                       MAX_ATTRIBUTES);
}

static bool make_columns(Encoding *encoding, int count)
{
    encoding->column_count = count;
    encoding->columns = arena_alloc(&encoding->arena, (size_t)count + 1, sizeof *encoding->columns);
    return encoding->columns != NULL;
}

bool encoding_fit(Encoding *encoding, const Dataset *dataset, const int *rows, int row_count,
                  int thresholds, MxofError *error)
{
    const Table *table = &dataset->table;
    *encoding = (Encoding){.named = table->named};
    if (!make_columns(encoding, table->column_count))
        return error_memory(error);
    int numbers = 1;
    for (int column = 0; column < table->column_count; column++)
        numbers += dataset->roles[column] == COLUMN_NUMBER;
    const Fitter fitter = {encoding, dataset, rows, row_count,
                           clamp_int(MAX_ATTRIBUTES / 2 / numbers, 1, thresholds)};
    for (int column = 0; column < table->column_count; column++) {
        encoding->columns[column] =
            (EncodedColumn){arena_text(&encoding->arena, table->columns[column].name),
                            dataset->roles[column], table->columns[column].type == TYPE_DATE, ""};
        if (role_is_feature(dataset->roles[column]) && !fit_column(&fitter, column, error))
            return false;
    }
    if (encoding->count == 0 && !encoding->arena.failed)
        return error_input(error, "no feature varies among the %d training row%s", row_count,
                           plural(row_count));
    return name_tests(encoding) || error_memory(error);
}

bool encoding_of_bits(Encoding *encoding, int bits, const AttributeName *names)
{
    *encoding = (Encoding){.named = true};
    if (!make_columns(encoding, bits))
        return false;
    for (int bit = 0; bit < bits; bit++) {
        char name[16];
        snprintf(name, sizeof name, "D%d", bit);
        encoding->columns[bit] =
            (EncodedColumn){arena_text(&encoding->arena, names ? names[bit].holds : name),
                            COLUMN_BOOLEAN, false, ""};
        add_test(encoding, bit, TEST_TRUE, (Value){0, NULL});
    }
    return name_tests(encoding);
}

static void archive_test(Encoding *encoding, int index, Archive *archive)
{
    const bool reading = archive_reading(archive);
    Test test = reading ? (Test){0} : encoding->tests[index];
    static const int kinds[] = {TEST_TRUE, TEST_EQUAL, TEST_AT_MOST, TEST_MISSING};
    const char *word = test.operand.word ? test.operand.word : "";
    double number = *word ? 0 : test.operand.number;
    archive_int(archive, &test.column, 0, encoding->column_count - 1);
    const int kind = archive_enum(archive, (int)test.kind, kinds, COUNT_OF(kinds));
    archive_text(archive, &word, &encoding->arena);
    archive_double(archive, &number);
    if (reading && archive_require(archive, role_is_feature(encoding->columns[test.column].role)))
        add_test(encoding, test.column, (TestKind)kind,
                 *word ? (Value){NAN, word} : (Value){number, NULL});
}

static void archive_column(EncodedColumn *column, Arena *arena, Archive *archive)
{
    static const int roles[] = {COLUMN_BOOLEAN, COLUMN_CATEGORY,   COLUMN_NUMBER,  COLUMN_TARGET,
                                COLUMN_IGNORED, COLUMN_IDENTIFIER, COLUMN_CONSTANT};
    archive_text(archive, &column->name, arena);
    archive_text(archive, &column->other_value, arena);
    const int role = archive_enum(archive, (int)column->role, roles, COUNT_OF(roles));
    if (archive_reading(archive))
        column->role = (ColumnRole)role;
    if (archive->format >= 2)
        archive_bool(archive, &column->dates);
}

void encoding_archive(Encoding *encoding, Archive *archive)
{
    const bool reading = archive_reading(archive);
    int count = encoding->count;
    archive_bool(archive, &encoding->named);
    archive_count(archive, &encoding->column_count, MAX_COLUMNS);
    if (reading && !(archive_require(archive, encoding->column_count > 0) &&
                     archive_allocated(archive, make_columns(encoding, encoding->column_count))))
        return;
    for (int i = 0; i < encoding->column_count; i++)
        archive_column(&encoding->columns[i], &encoding->arena, archive);
    archive_count(archive, &count, MAX_ATTRIBUTES);
    for (int i = 0; i < count && !archive->failed; i++)
        archive_test(encoding, i, archive);
    if (reading && archive_require(archive, count > 0))
        archive_allocated(archive, name_tests(encoding));
}
