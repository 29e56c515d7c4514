#include "dataset/corpus.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void examples_free(Examples *examples)
{
    free(examples->bits);
    free(examples->labels);
    free(examples->sources);
    free(examples->weights);
}

/* Up to BATCH_SIZE rows of one column, gathered once for all the tests on it. */
typedef struct {
    int count, column;
    int rows[BATCH_SIZE];
    double numbers[BATCH_SIZE];
    int word_ids[BATCH_SIZE];
} Block;

/* Each word is tested once, however many of the block's rows have it. */
static void apply_to_values(const Block *block, const Sheet *sheet, int column, Test test,
                            uint64_t bit, uint64_t *words)
{
    const SheetColumn *cells = &sheet->columns[column];
    const int tested = cells->vocabulary.count < BATCH_SIZE ? cells->vocabulary.count : 0;
    uint64_t outcomes[BATCH_SIZE];
    for (int i = 0; i < tested; i++)
        outcomes[i] =
            test_holds(&test, (Value){NAN, vocabulary_text(&cells->vocabulary, i + 1)}) ? bit : 0;
    for (int i = 0; i < block->count; i++) {
        const int id = sheet_word_id(sheet, column, block->rows[i]);
        if (id > 0 && id <= tested)
            words[i] |= outcomes[id - 1];
        else
            words[i] |= test_holds(&test, sheet_value(sheet, column, block->rows[i])) ? bit : 0;
    }
}

static void gather(Block *block, const Sheet *sheet, int column)
{
    const SheetColumn *cells = &sheet->columns[column];
    for (int i = 0; i < block->count; i++)
        block->numbers[i] = cells->number_count ? cells->numbers[block->rows[i]] : (double)NAN;
    for (int i = 0; i < block->count; i++)
        block->word_ids[i] = cells->word_ids ? cells->word_ids[block->rows[i]] : 0;
    block->column = column;
}

static void apply_test(Block *block, const Sheet *sheet, int column, Test test, uint64_t bit,
                       uint64_t *words)
{
    if (block->column != column)
        gather(block, sheet, column);
    if (test.kind == TEST_AT_MOST) {
        for (int i = 0; i < block->count; i++)
            words[i] |= -(uint64_t)(block->numbers[i] <= test.operand.number) & bit;
    } else if (test.kind == TEST_EQUAL && test.operand.word) {
        const int id = vocabulary_find(&sheet->columns[column].vocabulary, test.operand.word);
        for (int i = 0; id && i < block->count; i++)
            words[i] |= -(uint64_t)(block->word_ids[i] == id) & bit;
    } else {
        apply_to_values(block, sheet, column, test, bit, words);
    }
}

static void encode_block(Examples *examples, int first, Block *block, const Encoding *encoding,
                         const Sheet *sheet, const int *columns)
{
    for (int w = 0; w < examples->words; w++) {
        uint64_t words[BATCH_SIZE] = {0};
        for (int a = w * WORD_BITS; a < min_int(encoding->count, (w + 1) * WORD_BITS); a++) {
            const Test test = encoding->tests[a];
            apply_test(block, sheet, columns ? columns[test.column] : test.column, test,
                       UINT64_C(1) << a % WORD_BITS, words);
        }
        for (int i = 0; i < block->count; i++)
            examples->bits[(size_t)(first + i) * (size_t)examples->words + (size_t)w] = words[i];
    }
}

bool examples_encode(Examples *examples, const Encoding *encoding, const Sheet *sheet,
                     const int *columns, const int *rows, int count)
{
    *examples = (Examples){.count = count, .words = bits_words(encoding->count)};
    if (!RESIZE(examples->bits, 0, (size_t)count * (size_t)examples->words))
        return false;
    for (int first = 0; first < count; first += BATCH_SIZE) {
        Block block = {.count = min_int(count - first, BATCH_SIZE), .column = -1};
        for (int i = 0; i < block.count; i++)
            block.rows[i] = rows ? rows[first + i] : first + i;
        encode_block(examples, first, &block, encoding, sheet, columns);
    }
    return true;
}

void examples_gather(const Examples *examples, const int *rows, int count, Column *inputs)
{
    for (int w = 0; w < examples->words; w++, inputs += WORD_BITS) {
        for (int i = 0; i < BATCH_SIZE; i++)
            inputs[i % WORD_BITS].words[i / WORD_BITS] =
                i < count ? examples_row(examples, rows[i])[w] : 0;
        columns_transpose(inputs);
    }
}

static bool make_labels(Examples *examples, int tasks)
{
    examples->tasks = tasks;
    return RESIZE(examples->labels, 0, examples->count * tasks) &&
           RESIZE(examples->sources, 0, examples->count);
}

static bool take_examples(Examples *examples, const Corpus *corpus, const Dataset *dataset,
                          const int *rows, int count)
{
    if (!examples_encode(examples, &corpus->encoding, &dataset->sheet, NULL, rows, count) ||
        !make_labels(examples, dataset->tasks))
        return false;
    for (int i = 0; i < count; i++) {
        memcpy(examples->labels + (size_t)i * (size_t)dataset->tasks,
               dataset_labels(dataset, rows[i]), (size_t)dataset->tasks);
        examples->sources[i] = dataset->sources[rows[i]];
    }
    return true;
}

/* Rows without any label are of no use to either side. */
static int list_rows(const Dataset *dataset, const bool *testing, bool side, int *rows)
{
    int count = 0;
    for (int row = 0; row < dataset->sheet.rows; row++)
        if (testing[row] == side && dataset_row_is_labelled(dataset, row))
            rows[count++] = row;
    return count;
}

static bool take_weights(Examples *examples, const Sheet *sheet, const int *rows, MxofError *error)
{
    double total = 0;
    for (int i = 0; i < examples->count; i++)
        total += (double)sheet_weight(sheet, rows[i]);
    if (total == 0)
        return error_input(error, "every training row has a weight of 0");
    if (!RESIZE(examples->weights, 0, examples->count))
        return error_memory(error);
    for (int i = 0; i < examples->count; i++)
        examples->weights[i] =
            (float)((double)sheet_weight(sheet, rows[i]) * examples->count / total);
    return true;
}

static bool fill(Corpus *corpus, const Dataset *dataset, const bool *testing, int thresholds,
                 int *rows, MxofError *error)
{
    corpus->multiclass = dataset->multiclass;
    corpus->hash = dataset->hash;
    memcpy(corpus->task_sources, dataset->task_sources, sizeof corpus->task_sources);
    const int count = list_rows(dataset, testing, false, rows);
    if (count == 0)
        return error_input(error, "no labelled rows are left for training");
    if (!encoding_fit(&corpus->encoding, dataset, rows, count, thresholds, error))
        return false;
    if (!take_examples(&corpus->train, corpus, dataset, rows, count))
        return error_memory(error);
    if (dataset->sheet.weight_count && !take_weights(&corpus->train, &dataset->sheet, rows, error))
        return false;
    return take_examples(&corpus->test, corpus, dataset, rows,
                         list_rows(dataset, testing, true, rows)) ||
           error_memory(error);
}

Corpus *corpus_new(const Dataset *dataset, const bool *testing, int thresholds, MxofError *error)
{
    Corpus *corpus = calloc(1, sizeof *corpus);
    int *rows = calloc((size_t)dataset->sheet.rows, sizeof *rows);
    const bool ok = corpus && rows ? fill(corpus, dataset, testing, thresholds, rows, error)
                                   : error_memory(error);
    free(rows);
    if (ok)
        return corpus;
    corpus_free(corpus);
    return NULL;
}

void corpus_free(Corpus *corpus)
{
    if (!corpus)
        return;
    encoding_free(&corpus->encoding);
    examples_free(&corpus->train);
    examples_free(&corpus->test);
    free(corpus);
}

double corpus_prior(const Corpus *corpus, int task)
{
    double sums[3] = {0};
    for (int row = 0; row < corpus->train.count; row++)
        sums[examples_labels(&corpus->train, row)[task] - NO_LABEL] +=
            examples_weight(&corpus->train, row);
    return sums[2] > 0 ? sums[2] / (sums[1] + sums[2]) : 0;
}

static void archive_weights(Examples *examples, Archive *archive)
{
    bool weighted = examples->weights != NULL;
    archive_bool(archive, &weighted);
    if (!weighted || !archive_allocated(archive, examples->weights ||
                                                     RESIZE(examples->weights, 0, examples->count)))
        return;
    for (int row = 0; row < examples->count; row++)
        archive_float(archive, &examples->weights[row], 0, 2.0F * MAX_ROWS);
}

static void archive_examples(Examples *examples, int attributes, int tasks, Archive *archive)
{
    const bool reading = archive_reading(archive);
    archive_count(archive, &examples->count, MAX_ROWS);
    const size_t words = (size_t)examples->count * (size_t)bits_words(attributes);
    if (reading) {
        examples->words = bits_words(attributes);
        if (!archive_require(archive, words <= archive->left / sizeof(uint64_t)) ||
            !archive_allocated(archive,
                               RESIZE(examples->bits, 0, words) && make_labels(examples, tasks)))
            return;
    }
    for (size_t i = 0; i < words; i++)
        archive_u64(archive, &examples->bits[i]);
    archive_bytes(archive, examples->sources, (size_t)examples->count);
    archive_bytes(archive, examples->labels, (size_t)examples->count * (size_t)tasks);
    for (int i = 0; reading && i < examples->count * tasks; i++)
        archive_require(archive, examples->labels[i] >= NO_LABEL && examples->labels[i] <= 1);
    if (archive->format >= 2)
        archive_weights(examples, archive);
}

void corpus_archive(Corpus *corpus, Archive *archive)
{
    int tasks = corpus->train.tasks;
    archive_int(archive, &tasks, 1, MAX_TASKS);
    archive_bool(archive, &corpus->multiclass);
    archive_u64(archive, &corpus->hash);
    archive_bytes(archive, corpus->task_sources, (size_t)tasks);
    encoding_archive(&corpus->encoding, archive);
    if (!archive->failed)
        archive_examples(&corpus->train, corpus->encoding.count, tasks, archive);
    if (!archive->failed)
        archive_examples(&corpus->test, corpus->encoding.count, tasks, archive);
}
