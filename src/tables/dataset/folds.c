#include "tables/dataset/folds.h"

#include <stdlib.h>

enum { HOLDOUT_FOLDS = 100 };

typedef struct {
    int unit;
    uint64_t pattern, luck;
    int row;
} UnitRow;

typedef struct {
    int first, count;
    uint64_t pattern, luck;
} Unit;

static int order_of(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int by_unit(const void *left, const void *right)
{
    const UnitRow *a = left;
    const UnitRow *b = right;
    return a->unit != b->unit ? a->unit - b->unit : order_of(a->luck, b->luck);
}

static int by_size_and_pattern(const void *left, const void *right)
{
    const Unit *a = left;
    const Unit *b = right;
    if (a->count != b->count)
        return b->count - a->count;
    return a->pattern != b->pattern ? order_of(a->pattern, b->pattern) : order_of(a->luck, b->luck);
}

static int list_entries(const FoldRow *rows, int row_count, Random *random, UnitRow *entries)
{
    int count = 0;
    for (int row = 0; row < row_count; row++) {
        entries[count] = (UnitRow){rows[row].unit, rows[row].pattern, random_bits(random), row};
        count += rows[row].unit != NO_FOLD;
    }
    qsort(entries, (size_t)count, sizeof *entries, by_unit);
    return count;
}

/* A unit has the labels of a random member. */
static int list_units(const UnitRow *entries, int count, Unit *units)
{
    int made = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0 && entries[i].unit == entries[i - 1].unit)
            units[made - 1].count++;
        else
            units[made++] = (Unit){i, 1, entries[i].pattern, entries[i].luck};
    }
    qsort(units, (size_t)made, sizeof *units, by_size_and_pattern);
    return made;
}

/* Each unit goes to the next of the smallest folds, so single rows go to each fold in turn. */
int folds_deal(const FoldRow *rows, int row_count, int folds, Random random, int *fold_of_row)
{
    UnitRow *entries = calloc((size_t)row_count + 1, sizeof *entries);
    Unit *units = calloc((size_t)row_count + 1, sizeof *units);
    int *sizes = calloc((size_t)folds, sizeof *sizes);
    const int count =
        entries && units && sizes
            ? list_units(entries, list_entries(rows, row_count, &random, entries), units)
            : -1;
    for (int row = 0; row < row_count; row++)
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

int folds_assign(const Dataset *dataset, int folds, Random random, int *fold_of_row)
{
    FoldRow *rows = calloc((size_t)dataset->table.rows, sizeof *rows);
    for (int row = 0; rows && row < dataset->table.rows; row++) {
        const bool dealt =
            dataset->sources[row] != TEST_SOURCE && dataset_row_is_labelled(dataset, row);
        rows[row].unit = dealt ? dataset->units[row] : NO_FOLD;
        for (int task = 0; task < dataset->tasks; task++)
            rows[row].pattern =
                rows[row].pattern * 3 + (uint64_t)(dataset_labels(dataset, row)[task] - NO_LABEL);
    }
    const int units = rows ? folds_deal(rows, dataset->table.rows, folds, random, fold_of_row) : -1;
    free(rows);
    return units;
}

/* A class that the split left wholly on the test side gets one unit back. */
static void keep_every_class(const Dataset *dataset, bool *testing)
{
    for (int side = 0; side < 2 * dataset->tasks; side++) {
        int example = -1;
        bool trained = false;
        for (int row = 0; row < dataset->table.rows && !trained; row++) {
            if (dataset_labels(dataset, row)[side / 2] != side % 2 ||
                dataset->sources[row] == TEST_SOURCE)
                continue;
            trained = !testing[row];
            example = row;
        }
        for (int row = 0; !trained && example >= 0 && row < dataset->table.rows; row++)
            testing[row] &= dataset->units[row] != dataset->units[example] ||
                            dataset->sources[row] == TEST_SOURCE;
    }
}

bool folds_hold_out(const Dataset *dataset, double share, Random random, bool *testing)
{
    const int rows = dataset->table.rows;
    bool tested[TEST_SOURCE + 1] = {false};
    for (int row = 0; row < rows; row++)
        for (int task = 0; dataset->sources[row] == TEST_SOURCE && task < dataset->tasks; task++)
            tested[dataset->task_sources[task]] |= dataset_labels(dataset, row)[task] != NO_LABEL;
    int *folds = calloc((size_t)rows, sizeof *folds);
    const bool ok = folds && folds_assign(dataset, HOLDOUT_FOLDS, random, folds) >= 0;
    /* A unit stays in training if any of it must.  */
    for (int row = 0; ok && row < rows; row++)
        if (tested[dataset->sources[row]])
            folds[dataset->units[row]] = NO_FOLD;
    /* Evenly spaced folds, since neighbouring ones hold rows of the same class. */
    for (int row = 0; ok && row < rows; row++) {
        const int first = dataset->units[row];
        const int fold = dataset_row_is_labelled(dataset, first) ? folds[first] : folds[row];
        testing[row] =
            dataset->sources[row] == TEST_SOURCE ||
            (fold != NO_FOLD && (int)((fold + 1) * share + 1e-6) > (int)(fold * share + 1e-6));
    }
    if (ok)
        keep_every_class(dataset, testing);
    free(folds);
    return ok;
}
