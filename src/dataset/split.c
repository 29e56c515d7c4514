#include "dataset/split.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static void copy_numbers(EncodedRows *encoded, int first, Block *block, const Encoding *encoding,
                         const Table *table, const int *columns)
{
    for (int c = 0, next = 0; c < encoding->column_count; c++) {
        if (!encoding_has_numbers(encoding, c))
            continue;
        gather(block, table, columns ? columns[c] : c);
        for (int i = 0; i < block->count; i++) {
            const double number = block->numbers[i];
            encoded->numbers[(size_t)(first + i) * (size_t)encoded->number_count + (size_t)next] =
                fabs(number) > 1e30 ? (float)copysign(1e30, number) : (float)number;
        }
        next++;
    }
}

bool encoded_rows_fill(EncodedRows *encoded, const Encoding *encoding, const Table *table,
                       const int *columns, const int *rows, int count)
{
    *encoded = (EncodedRows){.count = count,
                             .words = bits_words(encoding->count),
                             .number_count = encoding_number_count(encoding)};
    if (!RESIZE(encoded->bits, 0, (size_t)count * (size_t)encoded->words) || !make_numbers(encoded))
        return false;
    for (int first = 0; first < count; first += BATCH_SIZE) {
        Block block = {.count = min_int(count - first, BATCH_SIZE), .column = -1};
        for (int i = 0; i < block.count; i++)
            encoded->origins[first + i] = block.rows[i] = rows ? rows[first + i] : first + i;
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

static bool make_labels(EncodedRows *encoded, int tasks)
{
    encoded->tasks = tasks;
    return RESIZE(encoded->labels, 0, encoded->count * tasks) &&
           RESIZE(encoded->sources, 0, encoded->count);
}

static bool take_labels(EncodedRows *encoded, const Dataset *dataset, const int *rows)
{
    if (!make_labels(encoded, dataset->tasks))
        return false;
    for (int i = 0; i < encoded->count; i++) {
        memcpy(encoded->labels + (size_t)i * (size_t)dataset->tasks,
               dataset_labels(dataset, rows[i]), (size_t)dataset->tasks);
        encoded->sources[i] = dataset->sources[rows[i]];
    }
    return true;
}

static bool take_rows(EncodedRows *encoded, const Split *split, const Dataset *dataset,
                      const int *rows, int count)
{
    return encoded_rows_fill(encoded, &split->encoding, &dataset->table, NULL, rows, count) &&
           take_labels(encoded, dataset, rows);
}

/* Labels guide the cuts, so rows that are withheld from the tasks must be withheld here too. */
static bool choose_tests(Split *split, const Dataset *dataset, const int *rows, int count,
                         int thresholds, MxofError *error)
{
    int examples[MAX_TASKS] = {0};
    for (int task = 0; task < dataset->tasks; task++)
        examples[task] = dataset->task_specs[task].examples;
    Split labels = {.train.count = count, .hash = split->hash};
    bool *withheld = calloc((size_t)count, sizeof *withheld);
    int *seen = malloc((size_t)count * sizeof *seen);
    bool ok =
        (withheld && seen && take_labels(&labels.train, dataset, rows)) || error_memory(error);
    if (ok) {
        split_withhold(&labels, examples, withheld);
        int kept = 0;
        for (int i = 0; i < count; i++)
            if (!withheld[i])
                seen[kept++] = rows[i];
        ok = encoding_fit(&split->encoding, dataset, seen, kept, thresholds, error);
    }
    encoded_rows_free(&labels.train);
    free(withheld);
    free(seen);
    return ok;
}

/* Rows without any label are of no use to either side. */
static int list_rows(const Dataset *dataset, const bool *testing, bool side, int *rows)
{
    int count = 0;
    for (int row = 0; row < dataset->table.rows; row++)
        if (testing[row] == side && dataset_row_is_labelled(dataset, row))
            rows[count++] = row;
    return count;
}

static bool take_weights(EncodedRows *encoded, const Table *table, const int *rows,
                         MxofError *error)
{
    double total = 0;
    for (int i = 0; i < encoded->count; i++)
        total += (double)table_weight(table, rows[i]);
    if (total == 0)
        return error_input(error, "every training row has a weight of 0");
    if (!RESIZE(encoded->weights, 0, encoded->count))
        return error_memory(error);
    for (int i = 0; i < encoded->count; i++)
        encoded->weights[i] =
            (float)((double)table_weight(table, rows[i]) * encoded->count / total);
    return true;
}

static bool fill(Split *split, const Dataset *dataset, const bool *testing, int thresholds,
                 int *rows, MxofError *error)
{
    split->multiclass = dataset->multiclass;
    split->hash = dataset->hash;
    memcpy(split->task_sources, dataset->task_sources, sizeof split->task_sources);
    const int count = list_rows(dataset, testing, false, rows);
    if (count == 0)
        return error_input(error, "no labelled rows are left for training");
    if (!choose_tests(split, dataset, rows, count, thresholds, error))
        return false;
    if (!take_rows(&split->train, split, dataset, rows, count))
        return error_memory(error);
    if (dataset->table.weight_count && !take_weights(&split->train, &dataset->table, rows, error))
        return false;
    return take_rows(&split->test, split, dataset, rows, list_rows(dataset, testing, true, rows)) ||
           error_memory(error);
}

Split *split_new(const Dataset *dataset, const bool *testing, int thresholds, MxofError *error)
{
    Split *split = calloc(1, sizeof *split);
    int *rows = calloc((size_t)dataset->table.rows, sizeof *rows);
    const bool ok = split && rows ? fill(split, dataset, testing, thresholds, rows, error)
                                  : error_memory(error);
    free(rows);
    if (ok)
        return split;
    split_free(split);
    return NULL;
}

void split_free(Split *split)
{
    if (!split)
        return;
    encoding_free(&split->encoding);
    encoded_rows_free(&split->train);
    encoded_rows_free(&split->test);
    free(split);
}

double split_prior(const Split *split, int task)
{
    double sums[3] = {0};
    for (int row = 0; row < split->train.count; row++)
        sums[encoded_labels(&split->train, row)[task] - NO_LABEL] +=
            encoded_weight(&split->train, row);
    return sums[2] > 0 ? sums[2] / (sums[1] + sums[2]) : 0;
}

void split_withhold(const Split *split, const int *most, bool *withheld)
{
    const EncodedRows *train = &split->train;
    for (int task = 0; task < train->tasks; task++) {
        int left = 0;
        for (int row = 0; most[task] && row < train->count; row++)
            left += encoded_labels(train, row)[task] == 1;
        Random random = random_branch(random_stream(0, "", "examples"), split->hash);
        for (int row = 0, wanted = most[task]; left > 0; row++) {
            if (encoded_labels(train, row)[task] != 1)
                continue;
            const bool kept = random_below(&random, left--) < wanted;
            wanted -= kept;
            withheld[row] |= !kept;
        }
    }
}

static void archive_numbers(EncodedRows *encoded, const Encoding *encoding, Archive *archive)
{
    bool present = encoded->origins != NULL;
    archive_bool(archive, &present);
    if (!present)
        return;
    const size_t count = (size_t)encoded->count * (size_t)encoding_number_count(encoding);
    if (archive_reading(archive)) {
        encoded->number_count = encoding_number_count(encoding);
        if (!archive_require(archive, count <= archive->left / sizeof(float)) ||
            !archive_allocated(archive, make_numbers(encoded)))
            return;
    }
    for (int row = 0; row < encoded->count; row++)
        archive_int(archive, &encoded->origins[row], 0, MAX_ROWS);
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

static void archive_rows(EncodedRows *encoded, int attributes, int tasks, Archive *archive)
{
    const bool reading = archive_reading(archive);
    archive_count(archive, &encoded->count, MAX_ROWS);
    const size_t words = (size_t)encoded->count * (size_t)bits_words(attributes);
    if (reading) {
        encoded->words = bits_words(attributes);
        if (!archive_require(archive, words <= archive->left / sizeof(uint64_t)) ||
            !archive_allocated(archive,
                               RESIZE(encoded->bits, 0, words) && make_labels(encoded, tasks)))
            return;
    }
    for (size_t i = 0; i < words; i++)
        archive_u64(archive, &encoded->bits[i]);
    archive_bytes(archive, encoded->sources, (size_t)encoded->count);
    archive_bytes(archive, encoded->labels, (size_t)encoded->count * (size_t)tasks);
    for (int i = 0; reading && i < encoded->count * tasks; i++)
        archive_require(archive, encoded->labels[i] >= NO_LABEL && encoded->labels[i] <= 1);
    if (archive->format >= 2)
        archive_weights(encoded, archive);
}

void split_archive(Split *split, Archive *archive)
{
    int tasks = split->train.tasks;
    archive_int(archive, &tasks, 1, MAX_TASKS);
    archive_bool(archive, &split->multiclass);
    archive_u64(archive, &split->hash);
    archive_bytes(archive, split->task_sources, (size_t)tasks);
    encoding_archive(&split->encoding, archive);
    if (!archive->failed)
        archive_rows(&split->train, split->encoding.count, tasks, archive);
    if (!archive->failed)
        archive_rows(&split->test, split->encoding.count, tasks, archive);
    for (int side = 0; side < 2 && archive->format >= 2 && !archive->failed; side++)
        archive_numbers(side ? &split->test : &split->train, &split->encoding, archive);
}
