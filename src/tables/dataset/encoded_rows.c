#include "tables/dataset/encoded_rows.h"

#include <math.h>
#include <stdlib.h>

#include "base/task_set.h"
#include "learner/fragment/evaluate.h"

int encoded_batch(const EncodedRows *encoded, int first, int rows[BATCH_SIZE])
{
    const int count = min_int(BATCH_SIZE, encoded->count - first);
    for (int i = 0; i < count; i++)
        rows[i] = first + i;
    return count;
}

void encoded_rows_free(EncodedRows *encoded)
{
    free(encoded->bits);
    free(encoded->labels);
    free(encoded->sources);
    free(encoded->weights);
    free(encoded->units);
    free(encoded->numbers);
    free(encoded->origins);
}

/* Up to BATCH_SIZE rows of one column, gathered once for all the tests on it. */
typedef struct {
    int count, column;
    int rows[BATCH_SIZE];
    double numbers[BATCH_SIZE];
    int word_ids[BATCH_SIZE];
} Block;

/* Each word is tested once, however many of the block's rows have it. */
static void apply_to_values(const Block *block, const Table *table, int column, Test test,
                            uint64_t bit, uint64_t *words)
{
    const Column *cells = &table->columns[column];
    const int tested = cells->vocabulary.count < BATCH_SIZE ? cells->vocabulary.count : 0;
    uint64_t outcomes[BATCH_SIZE];
    for (int i = 0; i < tested; i++)
        outcomes[i] =
            test_holds(&test, (Value){NAN, vocabulary_text(&cells->vocabulary, i + 1)}) ? bit : 0;
    for (int i = 0; i < block->count; i++) {
        const int id = table_word_id(table, column, block->rows[i]);
        if (id > 0 && id <= tested)
            words[i] |= outcomes[id - 1];
        else
            words[i] |= test_holds(&test, table_value(table, column, block->rows[i])) ? bit : 0;
    }
}

static void gather(Block *block, const Table *table, int column)
{
    const Column *cells = &table->columns[column];
    for (int i = 0; i < block->count; i++)
        block->numbers[i] = cells->number_count ? cells->numbers[block->rows[i]] : (double)NAN;
    for (int i = 0; i < block->count; i++)
        block->word_ids[i] = cells->word_ids ? cells->word_ids[block->rows[i]] : 0;
    block->column = column;
}

static void apply_test(Block *block, const Table *table, int column, Test test, uint64_t bit,
                       uint64_t *words)
{
    if (block->column != column)
        gather(block, table, column);
    if (test.kind == TEST_AT_MOST) {
        for (int i = 0; i < block->count; i++)
            words[i] |= -(uint64_t)(block->numbers[i] <= test.operand.number) & bit;
    } else if (test.kind == TEST_EQUAL && test.operand.word) {
        const int id = vocabulary_find(&table->columns[column].vocabulary, test.operand.word);
        for (int i = 0; id && i < block->count; i++)
            words[i] |= -(uint64_t)(block->word_ids[i] == id) & bit;
    } else {
        apply_to_values(block, table, column, test, bit, words);
    }
}

static void encode_block(EncodedRows *encoded, int first, Block *block, const Encoding *encoding,
                         const Table *table, const int *columns)
{
    for (int w = 0; w < encoded->words; w++) {
        uint64_t words[BATCH_SIZE] = {0};
        for (int a = w * WORD_BITS; a < min_int(encoding->count, (w + 1) * WORD_BITS); a++) {
            const Test test = encoding->tests[a];
            apply_test(block, table, columns ? columns[test.column] : test.column, test,
                       UINT64_C(1) << a % WORD_BITS, words);
        }
        for (int i = 0; i < block->count; i++)
            encoded->bits[(size_t)(first + i) * (size_t)encoded->words + (size_t)w] = words[i];
    }
}

static bool make_numbers(EncodedRows *encoded)
{
    return RESIZE(encoded->numbers, 0,
                  (size_t)encoded->count * (size_t)encoded->number_count + 1) &&
           RESIZE(encoded->origins, 0, encoded->count + 1);
}

static bool make_rows(EncodedRows *encoded, const Encoding *encoding, int count)
{
    *encoded = (EncodedRows){.count = count,
                             .words = bits_words(encoding->count),
                             .number_count = encoding->number_count};
    return RESIZE(encoded->bits, 0, (size_t)count * (size_t)encoded->words) &&
           make_numbers(encoded);
}

static void copy_numbers(EncodedRows *encoded, int first, Block *block, const Encoding *encoding,
                         const Table *table, const int *columns)
{
    for (int c = 0; c < encoding->column_count; c++) {
        const int place = encoding->columns[c].number;
        if (place < 0)
            continue;
        gather(block, table, columns ? columns[c] : c);
        for (int i = 0; i < block->count; i++) {
            const double number = block->numbers[i];
            encoded->numbers[(size_t)(first + i) * (size_t)encoded->number_count + (size_t)place] =
                fabs(number) > (double)HUGE_NUMBER ? (float)copysign(HUGE_NUMBER, number)
                                                   : (float)number;
        }
    }
}

bool encoded_rows_fill(EncodedRows *encoded, const Encoding *encoding, const Table *table,
                       const int *columns, const int *rows, int count)
{
    if (!make_rows(encoded, encoding, count))
        return false;
    for (int first = 0; first < count; first += BATCH_SIZE) {
        Block block = {.count = min_int(count - first, BATCH_SIZE), .column = -1};
        for (int i = 0; i < block.count; i++) {
            block.rows[i] = rows ? rows[first + i] : first + i;
            encoded->origins[first + i] = table->places[block.rows[i]];
        }
        encode_block(encoded, first, &block, encoding, table, columns);
        copy_numbers(encoded, first, &block, encoding, table, columns);
    }
    return true;
}

void encoded_gather(const EncodedRows *encoded, const int *rows, int count, BatchBits *inputs)
{
    for (int w = 0; w < encoded->words; w++, inputs += WORD_BITS) {
        for (int i = 0; i < BATCH_SIZE; i++)
            inputs[i % WORD_BITS].words[i / WORD_BITS] =
                i < count ? encoded_row(encoded, rows[i])[w] : 0;
        batch_transpose(inputs);
    }
}

BatchBits *encoded_evaluate(const EncodedRows *encoded, const int *rows, int count,
                            const FragmentStore *store)
{
    BatchBits *values =
        malloc((size_t)max_int(store->count, encoded->words * WORD_BITS + 1) * sizeof *values);
    if (values) {
        encoded_gather(encoded, rows, count, values);
        store_evaluate(store, values, 0);
    }
    return values;
}

bool encoded_rows_make_labels(EncodedRows *encoded, int tasks)
{
    encoded->tasks = tasks;
    return RESIZE(encoded->labels, 0, encoded->count * tasks) &&
           RESIZE(encoded->sources, 0, encoded->count);
}

void encoded_rows_archive_numbers(EncodedRows *encoded, const Encoding *encoding, Archive *archive)
{
    bool present = encoded->origins != NULL;
    archive_bool(archive, &present);
    if (!present)
        return;
    const size_t count = (size_t)encoded->count * (size_t)encoding->number_count;
    if (archive_reading(archive)) {
        encoded->number_count = encoding->number_count;
        if (!archive_require(archive, count <= archive->left / sizeof(float)) ||
            !archive_allocated(archive, make_numbers(encoded)))
            return;
    }
    for (int row = 0; row < encoded->count; row++)
        archive_int(archive, &encoded->origins[row], 0, INT32_MAX);
    archive_floats(archive, encoded->numbers, count);
}

static void archive_weights(EncodedRows *encoded, Archive *archive)
{
    bool weighted = encoded->weights != NULL;
    archive_bool(archive, &weighted);
    if (!weighted || !archive_allocated(archive, encoded->weights ||
                                                     RESIZE(encoded->weights, 0, encoded->count)))
        return;
    for (int row = 0; row < encoded->count; row++)
        archive_float(archive, &encoded->weights[row], 0, 2.0F * MAX_ROWS);
}

static void archive_units(EncodedRows *encoded, Archive *archive)
{
    bool present = encoded->units != NULL;
    archive_bool(archive, &present);
    if (!present || !archive_allocated(archive, encoded->units ||
                                                    RESIZE(encoded->units, 0, encoded->count + 1)))
        return;
    for (int row = 0; row < encoded->count; row++)
        archive_int(archive, &encoded->units[row], 0, row);
}

/* Before format 4 each had one byte, and the test file came after 64 tasks' own. */
void archive_file_numbers(Archive *archive, uint16_t *numbers, int count)
{
    const bool old = archive->format < 4;
    for (int i = 0; i < count; i++) {
        uint8_t bytes[] = {(uint8_t)numbers[i], (uint8_t)(numbers[i] >> 8)};
        archive_bytes(archive, bytes, old ? 1 : 2);
        if (archive_reading(archive))
            numbers[i] =
                (uint16_t)(old && bytes[0] == OLD_MAX_TASKS + 1 ? TEST_SOURCE
                                                                : bytes[0] | bytes[1] << 8);
    }
}

void encoded_rows_archive(EncodedRows *encoded, int attributes, int tasks, Archive *archive)
{
    const bool reading = archive_reading(archive);
    archive_count(archive, &encoded->count, MAX_ROWS);
    const size_t words = (size_t)encoded->count * (size_t)bits_words(attributes);
    if (reading) {
        encoded->words = bits_words(attributes);
        if (!archive_require(archive, words <= archive->left / sizeof(uint64_t)) ||
            !archive_allocated(archive, RESIZE(encoded->bits, 0, words) &&
                                            encoded_rows_make_labels(encoded, tasks)))
            return;
    }
    for (size_t i = 0; i < words; i++)
        archive_u64(archive, &encoded->bits[i]);
    archive_file_numbers(archive, encoded->sources, encoded->count);
    archive_bytes(archive, encoded->labels, (size_t)encoded->count * (size_t)tasks);
    for (int i = 0; reading && i < encoded->count * tasks; i++)
        archive_require(archive, encoded->labels[i] >= NO_LABEL && encoded->labels[i] <= 1);
    if (archive->format >= 2)
        archive_weights(encoded, archive);
    if (archive->format >= 4)
        archive_units(encoded, archive);
}

/* What the row's tests and numbers tell of its value in each column. */
static void decode_row(Value *values, const Encoding *encoding, const EncodedRows *encoded, int row)
{
    for (int c = 0; c < encoding->column_count; c++) {
        const EncodedColumn *column = &encoding->columns[c];
        values[c] = column->number >= 0
                        ? (Value){encoded_numbers(encoded, row)[column->number], NULL}
                    : column->role == COLUMN_BOOLEAN ? (Value){0, NULL}
                    : column->codes                  ? (Value){NAN, column->other_value}
                                                     : value_of_text(column->other_value);
    }
    for (int a = 0; a < encoding->count; a++) {
        const Test *test = &encoding->tests[a];
        if (encoding->columns[test->column].number < 0 && bits_get(encoded_row(encoded, row), a))
            values[test->column] = test->kind == TEST_EQUAL
                                       ? test->operand
                                       : (Value){test->kind == TEST_TRUE ? 1 : (double)NAN, NULL};
    }
}

bool encoded_rows_recode(EncodedRows *recoded, const Encoding *encoding, const EncodedRows *encoded,
                         const Encoding *from, const int *rows, int count)
{
    if (!make_rows(recoded, encoding, count))
        return false;
    for (size_t i = 0; i < (size_t)count; i++) {
        Value values[MAX_COLUMNS];
        decode_row(values, from, encoded, rows[i]);
        for (int a = 0; a < encoding->count; a++) {
            Test test = encoding->tests[a];
            const int number = encoding->columns[test.column].number;
            if (number >= 0) {
                test.operand.number = (float)test.operand.number;
                recoded->numbers[i * (size_t)recoded->number_count + (size_t)number] =
                    (float)values[test.column].number;
            }
            if (test_holds(&test, values[test.column]))
                bits_set(recoded->bits + i * (size_t)recoded->words, a);
        }
    }
    return true;
}
