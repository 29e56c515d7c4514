#include "scenario/tables.h"

#include <stdlib.h>

#include "scenario/write.h"

static int by_values(const void *left, const void *right)
{
    const TableRow *a = left;
    const TableRow *b = right;
    return (a->values > b->values) - (a->values < b->values);
}

/* A single target is two classes, no and yes, of which the second is the table's output. */
static bool classes_are_one_output(const Dataset *dataset)
{
    const LabelSpec *yes = &dataset->task_specs[1];
    const int column = column_find(&dataset->table, yes->target, &(MxofError){0});
    return dataset->tasks == 2 && column >= 0 && column_is_boolean(&dataset->table, column);
}

/* False if a cell is neither 0 nor 1. */
static bool row_of(TableRow *out, const Dataset *dataset, const int *columns, int inputs, int row)
{
    *out = (TableRow){0};
    for (int i = 0; i < inputs; i++) {
        const int bit = value_label(table_value(&dataset->table, columns[i], row));
        if (bit < 0)
            return false;
        out->fixed |= UINT64_C(1) << i;
        out->values |= (uint64_t)bit << i;
    }
    const int8_t *labels = dataset_labels(dataset, row) + dataset->multiclass;
    for (int task = 0; task < dataset->tasks - dataset->multiclass; task++)
        if (labels[task] != NO_LABEL)
            task_set_add(labels[task] ? &out->on : &out->off, task);
    return dataset->sources[row] == 0;
}

/* Joins equal inputs. False if they disagree. */
static bool merge_rows(TruthTable *table)
{
    qsort(table->rows, (size_t)table->count, sizeof *table->rows, by_values);
    TableRow *last = table->rows;
    for (const TableRow *row = table->rows; row < table->rows + table->count; row++) {
        if (row->values != last->values)
            *++last = *row;
        last->on = task_set_union(last->on, row->on);
        last->off = task_set_union(last->off, row->off);
        if (!task_set_is_empty(task_set_common(last->on, last->off)))
            return false;
    }
    table->count = (int)(last - table->rows) + 1;
    return true;
}

/* It has every row, or most rows once each. A sample that large would have repeats. */
static bool is_written_out(const TruthTable *table, int listed)
{
    const int possible = 1 << min_int(table->inputs, 30);
    return table->count == possible || (table->count == listed && table->count > possible / 2);
}

bool dataset_to_scenario(Text *yaml, const Dataset *dataset, bool whole)
{
    int columns[MAX_TABLE_INPUTS];
    const char *inputs[MAX_TABLE_INPUTS];
    const char *outputs[MAX_TASKS];
    TruthTable table = {.outputs = dataset->tasks - dataset->multiclass,
                        .count = dataset->table.rows};
    for (int c = 0; c < dataset->table.column_count; c++) {
        if (!role_is_feature(dataset->roles[c]))
            continue;
        if (dataset->roles[c] != COLUMN_BOOLEAN || table.inputs == MAX_TABLE_INPUTS)
            return true;
        columns[table.inputs] = c;
        inputs[table.inputs++] = dataset->table.columns[c].name;
    }
    if ((dataset->multiclass && !classes_are_one_output(dataset)) || !table.inputs ||
        table.count >= MAX_TABLE_ROWS || dataset->table.weight_count)
        return true;
    for (int task = 0; task < dataset->tasks; task++)
        outputs[task] =
            dataset->multiclass ? dataset->task_specs[task].target : dataset->task_specs[task].name;
    table.rows = calloc((size_t)table.count + 1, sizeof *table.rows);
    bool fits = table.rows != NULL;
    for (int row = 0; fits && row < table.count; row++)
        fits = row_of(&table.rows[row], dataset, columns, table.inputs, row);
    if (fits && merge_rows(&table) && (whole || is_written_out(&table, dataset->table.rows)))
        scenario_write_table(yaml, &table, inputs, outputs);
    const bool ok = table.rows && !yaml->failed;
    free(table.rows);
    return ok;
}
