#include "learner/problem/truth_table.h"

#include <string.h>

bool table_row_parse(TruthTable *table, TableRow *row, const char *text, MxofError *error)
{
    const int inputs = (int)strspn(text, "01-");
    const char *rest = text + inputs + strspn(text + inputs, " ");
    const int outputs = (int)strspn(rest, "01-~");
    if (!inputs || !outputs || rest[outputs] || inputs > MAX_TABLE_INPUTS || outputs > MAX_TASKS)
        return error_input(
            error,
            "a row has up to %d inputs of 0, 1 or -, a space, and up to %d outputs of 0, 1, - or ~",
            MAX_TABLE_INPUTS, MAX_TASKS);
    if (table->inputs && (inputs != table->inputs || outputs != table->outputs))
        return error_input(error,
                           "the first row has %d inputs and %d outputs, but this has %d and %d",
                           table->inputs, table->outputs, inputs, outputs);
    table->inputs = inputs;
    table->outputs = outputs;
    *row = (TableRow){0};
    for (int i = 0; i < inputs; i++) {
        row->fixed |= (uint64_t)(text[i] != '-') << i;
        row->values |= (uint64_t)(text[i] == '1') << i;
    }
    for (int i = 0; i < outputs; i++)
        if (rest[i] != '~')
            task_set_add(rest[i] == '1' ? &row->on : rest[i] == '0' ? &row->off : &row->free, i);
    return true;
}

void table_row_print(Text *out, const TruthTable *table, TableRow row)
{
    for (int i = 0; i < table->inputs; i++)
        text_add(out, !bits_get(&row.fixed, i) ? "-" : bits_get(&row.values, i) ? "1" : "0");
    text_add(out, " ");
    for (int i = 0; i < table->outputs; i++)
        text_add(out, task_set_has(row.on, i)     ? "1"
                      : task_set_has(row.off, i)  ? "0"
                      : task_set_has(row.free, i) ? "-"
                                                  : "~");
}

uint64_t truth_table_hash(const TruthTable *table)
{
    uint64_t hash = 0;
    for (const TableRow *row = table->rows; row < table->rows + table->count; row++) {
        hash = hash_add(hash_add(hash, row->fixed), row->values);
        for (int w = 0; w < bits_words(table->outputs); w++)
            hash = hash_add(hash_add(hash_add(hash, row->on.words[w]), row->off.words[w]),
                            row->free.words[w]);
    }
    return hash;
}

BatchBits truth_table_labels(const TruthTable *table, int output, const BatchBits *inputs,
                             BatchBits *specified)
{
    enum { ON, OFF, FREE, SETS };
    BatchBits sets[SETS] = {{{0}}};
    for (const TableRow *row = table->rows; row < table->rows + table->count; row++) {
        if (!task_set_has(row->on, output) && !task_set_has(row->off, output) &&
            !task_set_has(row->free, output))
            continue;
        BatchBits within = batch_first(BATCH_SIZE);
        for (uint64_t left = row->fixed; left; left &= left - 1)
            within = batch_and(within, batch_flip_if(inputs[word_lowest(left)],
                                                     !bits_get(&row->values, word_lowest(left))));
        BatchBits *set = &sets[task_set_has(row->on, output)    ? ON
                               : task_set_has(row->off, output) ? OFF
                                                                : FREE];
        *set = batch_or(*set, within);
    }
    *specified = batch_and(batch_or(sets[ON], sets[OFF]), batch_not(sets[FREE]));
    return batch_and(sets[ON], *specified);
}

void truth_table_confine(const TruthTable *table, BatchBits *inputs, Random *random)
{
    bool covered = false;
    for (int i = 0; i < table->count; i++)
        covered |= !table->rows[i].fixed && !task_set_is_empty(table->rows[i].off);
    for (int instance = 0; instance < BATCH_SIZE; instance += 1 + covered) {
        const TableRow *row = &table->rows[random_below(random, table->count)];
        for (uint64_t left = row->fixed; left; left &= left - 1)
            (bits_get(&row->values, word_lowest(left)) ? bits_set : bits_clear)(
                inputs[word_lowest(left)].words, instance);
    }
}
