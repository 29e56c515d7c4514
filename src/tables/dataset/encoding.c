#include "tables/dataset/encoding.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "tables/data/date.h"
#include "tables/data/quantity.h"
#include "tables/dataset/thresholds.h"

enum { FEW_COUNTS = 6, HASHED_ROWS = 1000 };

typedef struct {
    Encoding *encoding;
    Training training;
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
    return arena_printf(arena, "%s %s %s", name, relation, operand);
}

static const char *quoted_if_need_be(Arena *arena, const char *text)
{
    if (!strpbrk(text, "!&|^<>=\""))
        return arena_text(arena, text);
    Text quoted = {0};
    text_add(&quoted, "\"");
    for (; *text; text++)
        text_printf(&quoted, *text == '"' ? "%c\"" : "%c", *text);
    text_add(&quoted, "\"");
    return arena_take(arena, &quoted);
}

/* Where values may be missing, the opposite of "x <= 2" is not "x > 2". */
static AttributeName name_test(Encoding *encoding, const Test *test, bool complete)
{
    const EncodedColumn *column = &encoding->columns[test->column];
    Arena *arena = &encoding->arena;
    Numeral room;
    const char *operand = quoted_if_need_be(arena, encoding_operand_text(encoding, test, &room));
    switch (test->kind) {
    case TEST_TRUE: return (AttributeName){column->shown, NULL};
    case TEST_AT_MOST:
        return (AttributeName){join(arena, column->shown, "<=", operand),
                               complete ? join(arena, column->shown, ">", operand) : NULL};
    case TEST_EQUAL:
        return (AttributeName){
            join(arena, column->shown, "=", operand),
            *column->other_value
                ? join(arena, column->shown, "=", quoted_if_need_be(arena, column->other_value))
                : join(arena, column->shown, "!=", operand)};
    case TEST_MISSING: break;
    }
    return (AttributeName){join(arena, column->shown, "=", "?"),
                           join(arena, column->shown, "!=", "?")};
}

/* A column's test for being missing, if it has one, is its last. */
static bool name_tests(Encoding *encoding)
{
    encoding->names =
        arena_alloc(&encoding->arena, (size_t)encoding->count + 1, sizeof *encoding->names);
    for (EncodedColumn *column = encoding->columns;
         column < encoding->columns + encoding->column_count; column++) {
        column->shown = quoted_if_need_be(&encoding->arena, column->name);
        column->number = -1;
    }
    for (int i = 0; i < encoding->count; i++) {
        EncodedColumn *column = &encoding->columns[encoding->tests[i].column];
        if (column->role == COLUMN_NUMBER && column->number < 0)
            column->number = encoding->number_count++;
    }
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
    const int count = column_values(&fitter->training.dataset->table, column, fitter->training.rows,
                                    fitter->training.count, MOST_CATEGORIES, values);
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
    const int count = column_values(&fitter->training.dataset->table, column, fitter->training.rows,
                                    fitter->training.count, FEW_COUNTS, values);
    bool whole = count > 2 && count <= FEW_COUNTS;
    for (int i = 0; whole && i < count; i++)
        whole = isfinite(values[i].number) && values[i].number == floor(values[i].number);
    for (int i = 0; whole && i < count; i++) {
        add_test(fitter->encoding, column, TEST_EQUAL, values[i]);
        if (i > 0 && i < count - 2)
            add_test(fitter->encoding, column, TEST_AT_MOST, values[i]);
    }
    return whole;
}

static bool fit_column(const Fitter *fitter, int column, MxofError *error)
{
    const ColumnRole role = fitter->training.dataset->roles[column];
    const Value none = {0, NULL};
    const bool full = table_column_is_full(&fitter->training.dataset->table, column);
    bool complete = true;
    for (int i = 0; !full && complete && i < fitter->training.count; i++)
        complete = !value_is_missing(
            table_value(&fitter->training.dataset->table, column, fitter->training.rows[i]));
    if (role == COLUMN_BOOLEAN)
        add_test(fitter->encoding, column, TEST_TRUE, none);
    if (role == COLUMN_CATEGORY && !fit_category(fitter, column, complete, error))
        return false;
    if (role == COLUMN_NUMBER && !fit_counts(fitter, column)) {
        double cuts[MAX_THRESHOLDS];
        const int count = thresholds_choose(fitter->training, column, fitter->thresholds, cuts);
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

typedef struct {
    uint64_t hash;
    const char *name;
    int column;
} HashedColumn;

static int by_content(const void *left, const void *right)
{
    const HashedColumn *a = left;
    const HashedColumn *b = right;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash)
                              : strcmp(a->name, b->name);
}

/* Which rows rise above the one before. That depends on no column's place, name or unit. */
static uint64_t hash_of_column(const Fitter *fitter, int column)
{
    const Table *table = &fitter->training.dataset->table;
    const bool boolean = fitter->training.dataset->roles[column] == COLUMN_BOOLEAN;
    uint64_t hash = 0;
    for (int i = 1; i < min_int(fitter->training.count, HASHED_ROWS); i++) {
        const Value a = table_value(table, column, fitter->training.rows[i - 1]);
        const Value b = table_value(table, column, fitter->training.rows[i]);
        const int order = boolean ? value_truth(a) - value_truth(b) : value_compare(a, b);
        hash =
            hash_add(hash, (uint64_t)(a.word && !boolean ? order != 0 : compare_numbers(order, 0)));
    }
    return hash;
}

/* The order of the tests decides a seed's result, so it must not be that of the file. */
static bool fit_columns(const Fitter *fitter, MxofError *error)
{
    const Table *table = &fitter->training.dataset->table;
    HashedColumn ranked[MAX_COLUMNS];
    int count = 0;
    for (int column = 0; column < table->column_count; column++)
        if (role_is_feature(fitter->training.dataset->roles[column]))
            ranked[count++] =
                (HashedColumn){hash_of_column(fitter, column), table->columns[column].name, column};
    qsort(ranked, (size_t)count, sizeof *ranked, by_content);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = fit_column(fitter, ranked[i].column, error);
    return ok;
}

bool encoding_fit(Encoding *encoding, Training training, int thresholds, MxofError *error)
{
    const Dataset *dataset = training.dataset;
    const Table *table = &dataset->table;
    *encoding = (Encoding){.named = table->named,
                           .decimal = quantity_decimal_mark(table),
                           .date_order = table->date_order};
    if (!make_columns(encoding, table->column_count))
        return error_memory(error);
    int numbers = 1;
    for (int column = 0; column < table->column_count; column++)
        numbers += dataset->roles[column] == COLUMN_NUMBER;
    const Fitter fitter = {encoding, training,
                           clamp_int(MAX_ATTRIBUTES / 2 / numbers, 1, thresholds)};
    for (int column = 0; column < table->column_count; column++) {
        const Column *cells = &table->columns[column];
        encoding->columns[column] =
            (EncodedColumn){arena_text(&encoding->arena, cells->name),
                            dataset->roles[column],
                            cells->type == TYPE_DATE,
                            "",
                            arena_text(&encoding->arena, cells->unit ? cells->unit : ""),
                            .codes = cells->codes};
    }
    if (!fit_columns(&fitter, error))
        return false;
    /* A tiny site that learns alone must not stop the others. It gets a test that never holds. */
    for (int c = 0; training.task != NO_TASK && !encoding->count && c < encoding->column_count; c++)
        if (role_is_feature(training.dataset->roles[c]))
            add_test(encoding, c, TEST_MISSING, (Value){NAN, NULL});
    if (encoding->count == 0 && !encoding->arena.failed)
        return error_input(error, "no feature varies among the %d training row%s", training.count,
                           plural(training.count));
    return name_tests(encoding) || error_memory(error);
}

bool encoding_of_bits(Encoding *encoding, int bits, const AttributeName *names)
{
    *encoding = (Encoding){.named = true};
    if (!make_columns(encoding, bits))
        return false;
    for (int bit = 0; bit < bits; bit++) {
        encoding->columns[bit] =
            (EncodedColumn){names ? arena_text(&encoding->arena, names[bit].holds)
                                  : arena_printf(&encoding->arena, "D%d", bit),
                            COLUMN_BOOLEAN, false, "", .unit = ""};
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
    if (archive->format >= 3) {
        archive_text(archive, &column->unit, arena);
        archive_bool(archive, &column->codes);
    } else {
        column->unit = "";
    }
}

void encoding_archive(Encoding *encoding, Archive *archive)
{
    const bool reading = archive_reading(archive);
    int count = encoding->count;
    archive_bool(archive, &encoding->named);
    if (archive->format >= 3) {
        static const int marks[] = {DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA};
        static const int orders[] = {DATES_AUTO, DATES_DAY_FIRST, DATES_MONTH_FIRST};
        const int mark = archive_enum(archive, (int)encoding->decimal, marks, COUNT_OF(marks));
        const int order =
            archive_enum(archive, (int)encoding->date_order, orders, COUNT_OF(orders));
        if (reading) {
            encoding->decimal = (DecimalMark)mark;
            encoding->date_order = (DateOrder)order;
        }
    }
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
