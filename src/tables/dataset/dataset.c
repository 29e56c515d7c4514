#include "tables/dataset/dataset.h"

#include <stdlib.h>

#include "base/random.h"
#include "base/task_set.h"

void dataset_free(Dataset *dataset)
{
    if (!dataset)
        return;
    table_free(&dataset->table);
    free(dataset->roles);
    free(dataset->labels);
    free(dataset->sources);
    free(dataset->records);
    free(dataset->units);
    free(dataset);
}

bool dataset_row_is_labelled(const Dataset *dataset, int row)
{
    for (int task = 0; task < dataset->tasks; task++)
        if (dataset_labels(dataset, row)[task] != NO_LABEL)
            return true;
    return false;
}

/* Saved models know their data by its hash, in which the test file keeps its first number. */
static int hashed_source(const Dataset *dataset, int row)
{
    return dataset->sources[row] == TEST_SOURCE ? OLD_MAX_TASKS + 1 : dataset->sources[row];
}

static uint64_t bits_of(double number)
{
    const union {
        double number;
        uint64_t bits;
    } both = {number};
    return isnan(number) ? 1 : both.bits;
}

static uint64_t hash_of_word(const Column *column, int id, bool boolean)
{
    const Word *word = &column->vocabulary.words[id - 1];
    if (boolean)
        return bits_of(value_truth((Value){NAN, word->first.text}));
    return column->exact ? hash_add_text(0, word->first.text) : words_hash(word->first.text);
}

/* Each cell goes into the next hash, or with a `step` of 0 all go into one. */
static void hash_column(const Dataset *dataset, int index, uint64_t *hashes, int step)
{
    enum { REMEMBERED = 1024 };
    const Table *table = &dataset->table;
    const Column *column = &table->columns[index];
    const bool boolean = dataset->roles[index] == COLUMN_BOOLEAN;
    uint64_t words[REMEMBERED];
    const int remembered = min_int(column->vocabulary.count, REMEMBERED);
    for (int i = 0; i < remembered; i++)
        words[i] = hash_of_word(column, i + 1, boolean);
    for (int row = 0; row < table->rows; row++, hashes += step) {
        const int id = table_word_id(table, index, row);
        *hashes = hash_add(*hashes, id <= 0            ? bits_of(column->numbers[row])
                                    : id <= remembered ? words[id - 1]
                                                       : hash_of_word(column, id, boolean));
    }
}

void dataset_hash_cells(const Dataset *dataset, int column, uint64_t *hashes)
{
    hash_column(dataset, column, hashes, 1);
}

uint64_t dataset_hash(const Dataset *dataset)
{
    const Table *table = &dataset->table;
    uint64_t hash = 0;
    for (int column = 0; column < table->column_count; column++)
        if (role_is_feature(dataset->roles[column]) || column == dataset->group_column)
            hash_column(dataset, column, &hash, 0);
    for (int row = 0; row < table->rows; row++)
        for (int task = 0; task < dataset->tasks; task++)
            hash = hash_add(hash, (uint64_t)(dataset_labels(dataset, row)[task] +
                                             4 * hashed_source(dataset, row)));
    for (int row = 0; row < table->weight_count; row++)
        hash = hash_add(hash, bits_of(table->weights[row]));
    return hash;
}
