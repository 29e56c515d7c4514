#include "dataset/folds.h"

#include <stdlib.h>

enum { HOLDOUT_FOLDS = 100 };

/* Rows in an order that puts those of one group, or else of one pattern of labels, together. */
typedef struct {
    Value group;
    uint64_t pattern, luck;
    int row;
} Entry;

typedef struct {
    int first, count;
    uint64_t pattern, luck;
} Unit;

static int order_of(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int by_group(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    const int order = value_compare(a->group, b->group);
    return order ? order : order_of(a->luck, b->luck);
}

static int by_size_and_pattern(const void *left, const void *right)
{
    const Unit *a = left;
    const Unit *b = right;
    if (a->count != b->count)
        return b->count - a->count;
    return a->pattern != b->pattern ? order_of(a->pattern, b->pattern) : order_of(a->luck, b->luck);
}

static int list_entries(const Dataset *dataset, Random *random, Entry *entries)
{
    int count = 0;
    for (int row = 0; row < dataset->table.rows; row++) {
        Entry entry = {{NAN, NULL}, 0, random_bits(random), row};
        bool labelled = false;
        for (int task = 0; task < dataset->tasks; task++) {
            entry.pattern =
                entry.pattern * 3 + (uint64_t)(dataset_labels(dataset, row)[task] - NO_LABEL);
            labelled |= dataset_labels(dataset, row)[task] != NO_LABEL;
        }
        if (dataset->group_column >= 0)
            entry.group = table_value(&dataset->table, dataset->group_column, row);
        if (labelled)
            entries[count++] = entry;
    }
    if (dataset->group_column >= 0)
        qsort(entries, (size_t)count, sizeof *entries, by_group);
    return count;
}

/* A unit is a group, with the labels of a random member, or else one row. */
static int list_units(const Entry *entries, int count, Unit *units)
{
    int made = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0 && !value_is_missing(entries[i].group) &&
            value_compare(entries[i].group, entries[i - 1].group) == 0)
            units[made - 1].count++;
        else
            units[made++] = (Unit){i, 1, entries[i].pattern, entries[i].luck};
    }
    qsort(units, (size_t)made, sizeof *units, by_size_and_pattern);
    return made;
}

/* Each unit goes to the next of the smallest folds, so single rows go to each fold in turn. */
int folds_assign(const Dataset *dataset, int folds, Random random, int *fold_of_row)
{
    const size_t rows = (size_t)dataset->table.rows;
    Entry *entries = calloc(rows, sizeof *entries);
    Unit *units = calloc(rows, sizeof *units);
    int *sizes = calloc((size_t)folds, sizeof *sizes);
    const int count = entries && units && sizes
                          ? list_units(entries, list_entries(dataset, &random, entries), units)
                          : -1;
    for (size_t row = 0; row < rows; row++)
        fold_of_row[row] = NO_FOLD;
    for (int i = 0, fold = folds - 1; i < count; i++) {
        const int next = fold = (fold + 1) % folds;
        for (int step = 1; units[0].count > 1 && step < folds; step++)
            fold = sizes[(next + step) % folds] < sizes[fold] ? (next + step) % folds : fold;
        sizes[fold] += units[i].count;
        for (int j = 0; j < units[i].count; j++)
            fold_of_row[entries[units[i].first + j].row] = fold;
    }
    free(entries);
    free(units);
    free(sizes);
    return count;
}

/* A class that the split left wholly on the test side gets its rows, or their folds, back. */
static void keep_every_class(const Dataset *dataset, const int *folds, bool *testing)
{
    for (int side = 0; side < 2 * dataset->tasks; side++) {
        int example = -1;
        bool trained = false;
        for (int row = 0; row < dataset->table.rows && !trained; row++) {
            if (dataset_labels(dataset, row)[side / 2] != side % 2)
                continue;
            trained = !testing[row];
            example = row;
        }
        for (int row = 0; !trained && example >= 0 && row < dataset->table.rows; row++)
            testing[row] &=
                row != example && (dataset->group_column < 0 || folds[row] != folds[example]);
    }
}

bool folds_hold_out(const Dataset *dataset, double share, Random random, bool *testing)
{
    const int rows = dataset->table.rows;
    const bool has_test_file = dataset->sources[rows - 1] == TEST_SOURCE;
    for (int row = 0; row < rows; row++)
        testing[row] = dataset->sources[row] == TEST_SOURCE;
    if (has_test_file || share == 0)
        return true;
    int *folds = calloc((size_t)rows, sizeof *folds);
    const bool ok = folds && folds_assign(dataset, HOLDOUT_FOLDS, random, folds) >= 0;
    /* Evenly spaced folds, since neighbouring ones hold rows of the same class. */
    for (int row = 0; ok && row < rows; row++)
        testing[row] = folds[row] != NO_FOLD &&
                       (int)((folds[row] + 1) * share + 1e-6) > (int)(folds[row] * share + 1e-6);
    if (ok)
        keep_every_class(dataset, folds, testing);
    free(folds);
    return ok;
}
