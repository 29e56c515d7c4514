#include "tables/dataset/repeats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/random.h"

enum { MOST_COPIES = MAX_TASKS + 2, SAMPLED_ROWS = 1000 };

/* A handful of inputs that all come up equally often is a design, and not a copy. */
enum { SMALLEST_SPIKE = 24 };

/* With fewer pairs of equal rows than this to expect, no pair is chance. */
#define FEWEST_CHANCE_PAIRS 0.02

typedef struct {
    uint64_t hash;
    int row;
} Keyed;

static int by_hash(const void *left, const void *right)
{
    const Keyed *a = left;
    const Keyed *b = right;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash) : a->row - b->row;
}

/* Gives each row the first row with its hash. */
static void find_firsts(Keyed *keyed, const uint64_t *hashes, int rows, int *firsts)
{
    for (int row = 0; row < rows; row++)
        keyed[row] = (Keyed){hashes[row], row};
    qsort(keyed, (size_t)rows, sizeof *keyed, by_hash);
    for (int i = 0; i < rows; i++)
        firsts[keyed[i].row] =
            i && keyed[i].hash == keyed[i - 1].hash ? firsts[keyed[i - 1].row] : keyed[i].row;
}

static int by_value(const void *a, const void *b)
{
    return value_compare(*(const Value *)a, *(const Value *)b);
}

/* That two random rows agree in a column. */
static double chance_of_agreeing(const Table *table, int column)
{
    Value values[SAMPLED_ROWS];
    const int count = min_int(table->rows, SAMPLED_ROWS);
    for (int i = 0; i < count; i++)
        values[i] = table_value(table, column, spread_index(i, count, table->rows));
    qsort(values, (size_t)count, sizeof *values, by_value);
    double pairs = 0;
    for (int i = 1, earlier = 0; i < count; i++)
        pairs += earlier = value_compare(values[i], values[i - 1]) == 0 ? earlier + 1 : 0;
    return 2 * pairs / count / count;
}

static bool has_few_inputs(const Dataset *dataset)
{
    double pairs = 0.5 * dataset->table.rows * dataset->table.rows;
    for (int column = 0; column < dataset->table.column_count; column++)
        if (role_is_feature(dataset->roles[column]))
            pairs *= chance_of_agreeing(&dataset->table, column);
    return pairs >= FEWEST_CHANCE_PAIRS;
}

/*
 * However rows are drawn, the numbers n(k) of inputs that come up k times keep to
 * n(k)^2 <= (k + 1) / k * n(k - 1) * n(k + 1), give or take chance. Copying makes a spike instead.
 */
static bool has_spike(const Dataset *dataset, const int *firsts, uint64_t *times)
{
    double inputs[MOST_COPIES + 2] = {0};
    memset(times, 0, (size_t)dataset->table.rows * sizeof *times);
    for (int row = 0; row < dataset->table.rows; row++)
        times[firsts[row]] += dataset->sources[row] != TEST_SOURCE;
    for (int row = 0; row < dataset->table.rows; row++)
        inputs[times[row] <= MOST_COPIES + 1 ? times[row] : 0]++;
    for (int k = 2; k <= MOST_COPIES; k++)
        if (inputs[k] >= SMALLEST_SPIKE &&
            sqrt(inputs[k]) - 1 > sqrt(sqrt((k + 1.0) / k) * (sqrt(inputs[k - 1]) + 1.5) *
                                       (sqrt(inputs[k + 1]) + 1.5)))
            return true;
    return false;
}

static int root_of(int *units, int row)
{
    while (units[row] != row)
        row = units[row] = units[units[row]];
    return row;
}

/* `units` comes with the first row of each row's group. */
static void join_units(int *units, const int *records, int rows)
{
    for (int row = 0; row < rows; row++) {
        const int roots[] = {root_of(units, row), root_of(units, records[row])};
        units[max_int(roots[0], roots[1])] = min_int(roots[0], roots[1]);
    }
    for (int row = 0; row < rows; row++)
        units[row] = root_of(units, row);
}

static void find_records(Dataset *dataset, Keyed *keyed, uint64_t *hashes)
{
    const Table *table = &dataset->table;
    for (int column = 0; column < table->column_count; column++)
        if (role_is_feature(dataset->roles[column]))
            dataset_hash_cells(dataset, column, hashes);
    find_firsts(keyed, hashes, table->rows, dataset->records);
    if (!has_few_inputs(dataset))
        return;
    /* A test file of all possible inputs, as the MONK's have, is meant to include those of
     * training. */
    const bool copied = has_spike(dataset, dataset->records, hashes);
    for (int row = 0; row < table->rows; row++) {
        if (copied && dataset->sources[row] != TEST_SOURCE)
            continue;
        dataset->chance_repeats += dataset->records[row] != row;
        dataset->records[row] = row;
    }
}

/* Each file or site may number its subjects afresh, unless the user has said that they are groups.
 */
static void hash_groups(const Dataset *dataset, int column, bool named, uint64_t *hashes)
{
    const Table *table = &dataset->table;
    for (int row = 0; row < table->rows; row++) {
        const Value value = column < 0 ? (Value){NAN, NULL} : table_value(table, column, row);
        const char *key = value.word ? value.word : named && table->keys ? table->keys[row] : NULL;
        Numeral room;
        hashes[row] = value_is_missing(value) ? hash_add(1, (uint64_t)row)
                                              : hash_add_text(named ? 0 : dataset->sources[row],
                                                              key ? key : value_text(value, &room));
    }
}

bool repeats_within_files(const Dataset *dataset, int column, bool *found)
{
    const int rows = dataset->table.rows;
    Keyed *keyed = malloc((size_t)rows * sizeof *keyed);
    uint64_t *hashes = malloc((size_t)rows * sizeof *hashes);
    int *firsts = malloc((size_t)rows * sizeof *firsts);
    const bool ok = keyed && hashes && firsts;
    if (ok) {
        hash_groups(dataset, column, false, hashes);
        find_firsts(keyed, hashes, rows, firsts);
    }
    for (int row = 0; ok && row < rows; row++)
        *found |= firsts[row] != row;
    free(keyed);
    free(hashes);
    free(firsts);
    return ok;
}

bool repeats_find(Dataset *dataset)
{
    const Table *table = &dataset->table;
    const int rows = table->rows;
    Keyed *keyed = malloc((size_t)rows * sizeof *keyed);
    uint64_t *hashes = calloc((size_t)rows, sizeof *hashes);
    const bool ok =
        keyed && hashes && RESIZE(dataset->records, 0, rows) && RESIZE(dataset->units, 0, rows);
    if (ok) {
        find_records(dataset, keyed, hashes);
        hash_groups(dataset, dataset->group_column, !dataset->group_guessed, hashes);
        find_firsts(keyed, hashes, rows, dataset->units);
        join_units(dataset->units, dataset->records, rows);
    }
    free(keyed);
    free(hashes);
    return ok;
}

void repeats_add_notices(Text *out, const Dataset *dataset)
{
    int copies = 0;
    int taught = 0;
    for (int row = 0; row < dataset->table.rows; row++) {
        taught += dataset_test_row_is_taught(dataset, row);
        copies += dataset->records[row] != row && dataset->sources[row] != TEST_SOURCE;
    }
    if (dataset->group_guessed)
        text_add_line(out,
                      "'%s' looks like an id that repeats, so it is left out, and the rows of one "
                      "id stay on one side of every split. To learn from it instead, add --data "
                      "categories='%s'",
                      dataset->table.columns[dataset->group_column].name,
                      dataset->table.columns[dataset->group_column].name);
    if (copies)
        text_add_line(out,
                      "%s row%s an earlier row's features; copies stay on one side of every split",
                      numeral_grouped(copies).text, copies == 1 ? " repeats" : "s repeat");
    if (taught)
        text_add_line(out, "%s of the test file's rows repeat a training row, and are not scored",
                      numeral_grouped(taught).text);
}
