#include "learner/problem/truth_table.h"

#include <string.h>

#include "base/limits.h"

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
    for (int i = 0; i < outputs; i++) {
        row->on |= (uint64_t)(rest[i] == '1') << i;
        row->off |= (uint64_t)(rest[i] == '0') << i;
        row->free |= (uint64_t)(rest[i] == '-') << i;
    }
    return true;
}

void table_row_print(Text *out, const TruthTable *table, TableRow row)
{
    for (int i = 0; i < table->inputs; i++)
        text_add(out, !bits_get(&row.fixed, i) ? "-" : bits_get(&row.values, i) ? "1" : "0");
    text_add(out, " ");
    for (int i = 0; i < table->outputs; i++)
        text_add(out, bits_get(&row.on, i)     ? "1"
                      : bits_get(&row.off, i)  ? "0"
                      : bits_get(&row.free, i) ? "-"
                                               : "~");
}

uint64_t truth_table_hash(const TruthTable *table)
{
    uint64_t hash = 0;
    for (const TableRow *row = table->rows; row < table->rows + table->count; row++) {
        const uint64_t masks[] = {row->fixed, row->values, row->on, row->off, row->free};
        for (int i = 0; i < COUNT_OF(masks); i++)
            hash = hash_add(hash, masks[i]);
    }
    return hash;
}

BatchBits truth_table_labels(const TruthTable *table, int output, const BatchBits *inputs,
                             BatchBits *specified)
{
    enum { ON, OFF, FREE, SETS };
    BatchBits sets[SETS] = {{{0}}};
    for (const TableRow *row = table->rows; row < table->rows + table->count; row++) {
        if (!((row->on | row->off | row->free) >> output & 1))
            continue;
        BatchBits within = batch_first(BATCH_SIZE);
        for (uint64_t left = row->fixed; left; left &= left - 1)
            within = batch_and(within, batch_flip_if(inputs[word_lowest(left)],
                                                     !bits_get(&row->values, word_lowest(left))));
        BatchBits *set = &sets[bits_get(&row->on, output)    ? ON
                               : bits_get(&row->off, output) ? OFF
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
        covered |= !table->rows[i].fixed && table->rows[i].off;
    for (int instance = 0; instance < BATCH_SIZE; instance += 1 + covered) {
        const TableRow *row = &table->rows[random_below(random, table->count)];
        for (uint64_t left = row->fixed; left; left &= left - 1)
            (bits_get(&row->values, word_lowest(left)) ? bits_set : bits_clear)(
                inputs[word_lowest(left)].words, instance);
    }
}
