#include "scenario/tables.h"

#include <stdlib.h>
#include <string.h>

#include "scenario/write.h"

/* A row of the data set, with its inputs as a number. */
typedef struct {
    uint64_t values;
    int row;
} InputRow;

static int by_values(const void *left, const void *right)
{
    const InputRow *a = left;
    const InputRow *b = right;
    return (a->values > b->values) - (a->values < b->values);
}

/* A single target is two classes, no and yes, of which the second is the table's output. */
static bool classes_are_one_output(const Dataset *dataset)
{
    const LabelSpec *yes = &dataset->task_specs[1];
    const int column = column_find(&dataset->table, yes->target, &(MxofError){0});
    return dataset->tasks == 2 && column >= 0 && column_is_boolean(&dataset->table, column);
}

/* In order of their values. False if a cell is neither 0 nor 1, or a row is from another file. */
static bool list_entries(InputRow *entries, const Dataset *dataset, const int *columns, int inputs)
{
    for (int row = 0; row < dataset->table.rows; row++) {
        entries[row].row = row;
        for (int i = 0; i < inputs; i++) {
            const int bit = value_label(table_value(&dataset->table, columns[i], row));
            if (bit < 0 || dataset->sources[row] != 0)
                return false;
            entries[row].values |= (uint64_t)bit << i;
        }
    }
    qsort(entries, (size_t)dataset->table.rows, sizeof *entries, by_values);
    return true;
}

/* Joins equal inputs. False if they disagree, or are more than a table may have. */
static bool fill_table(TruthTable *table, const Dataset *dataset, const InputRow *entries)
{
    const InputRow *end = entries + dataset->table.rows;
    for (const InputRow *entry = entries; entry < end;) {
        const Cube cube = {word_first(table->inputs), entry->values};
        uint8_t cells[MAX_TASKS];
        memset(cells, CELL_SILENT, sizeof cells);
        for (; entry < end && entry->values == cube.values; entry++) {
            const int8_t *labels = dataset_labels(dataset, entry->row) + dataset->multiclass;
            for (int output = 0; output < table->outputs; output++) {
                if (labels[output] == NO_LABEL)
                    continue;
                if (cells[output] == (labels[output] ? CELL_OFF : CELL_ON))
                    return false;
                cells[output] = labels[output] ? CELL_ON : CELL_OFF;
            }
        }
        if (!truth_table_add(table, cube, cells, &(MxofError){0}))
            return false;
    }
    return true;
}

bool dataset_to_scenario(Text *yaml, const Dataset *dataset, bool whole)
{
    int columns[MAX_TABLE_INPUTS];
    const char *inputs[MAX_TABLE_INPUTS];
    const char *outputs[MAX_TASKS];
    int count = 0;
    for (int c = 0; c < dataset->table.column_count; c++) {
        if (!role_is_feature(dataset->roles[c]))
            continue;
        if (dataset->roles[c] != COLUMN_BOOLEAN || count == MAX_TABLE_INPUTS)
            return true;
        columns[count] = c;
        inputs[count++] = dataset->table.columns[c].name;
    }
    const size_t rows = (size_t)dataset->table.rows;
    const size_t needed = whole ? 1 : (size_t)1 << min_int(count, 30);
    if ((dataset->multiclass && !classes_are_one_output(dataset)) || !count || rows < needed ||
        dataset->table.weight_count)
        return true;
    for (int task = 0; task < dataset->tasks; task++)
        outputs[task] =
            dataset->multiclass ? dataset->task_specs[task].target : dataset->task_specs[task].name;
    Arena arena = {0};
    TruthTable table;
    InputRow *entries = arena_alloc(&arena, rows, sizeof *entries);
    const bool ok = truth_table_init(&table, count, dataset->tasks - dataset->multiclass, rows,
                                     &arena, &(MxofError){0});
    if (ok && list_entries(entries, dataset, columns, count) &&
        fill_table(&table, dataset, entries) && (size_t)table.count >= needed)
        scenario_write_table(yaml, &table, inputs, outputs);
    arena_free(&arena);
    return ok && !yaml->failed;
}
