#include "tables/dataset/notices.h"

#include <string.h>

#include "tables/dataset/repeats.h"

enum { LISTED_NAMES = 8 };

static void add_identifier(Text *out, const Table *table, int column)
{
    Value value = {NAN, NULL};
    for (int row = 0; row < table->rows && value_is_missing(value); row++)
        value = table_value(table, column, row);
    Numeral room;
    text_add_line(out,
                  "'%s' is left out, since it looks like a name or an id, such as '%.40s'. To use "
                  "it, add --data %s='%s'",
                  table->columns[column].name, value_text(value, &room),
                  table->columns[column].word_count && !table->columns[column].codes ? "categories"
                                                                                     : "numbers",
                  table->columns[column].name);
}

/* A column with neither a name nor a value is only padding. */
static void add_constants(Text *out, const Dataset *dataset)
{
    Text names = {0};
    int count = 0;
    for (int i = 0; i < dataset->table.column_count; i++) {
        const Column *column = &dataset->table.columns[i];
        const bool padding = column->number_count + column->word_count == 0 &&
                             strncmp(column->name, "column ", strlen("column ")) == 0;
        if (dataset->roles[i] == COLUMN_CONSTANT && !padding && count++ < LISTED_NAMES)
            text_printf(&names, "%s'%s'", count > 1 ? ", " : "", column->name);
    }
    if (count > LISTED_NAMES)
        text_printf(&names, " and %d more", count - LISTED_NAMES);
    if (count)
        text_add_line(out, "%s %s left out as constant", text_string(&names),
                      count == 1 ? "is" : "are");
    out->failed |= names.failed;
    text_free(&names);
}

static int count_label(const EncodedRows *encoded, int task, int label)
{
    int count = 0;
    for (int row = 0; row < encoded->count; row++)
        count += encoded_labels(encoded, row)[task] == label;
    return count;
}

static void add_dropped_rows(Text *out, const Dataset *dataset)
{
    int dropped[2] = {0, 0};
    for (int row = 0; row < dataset->table.rows; row++)
        dropped[dataset->by_site &&
                value_is_missing(table_value(&dataset->table, dataset->site_column, row))] +=
            !dataset_row_is_labelled(dataset, row);
    for (int siteless = 0; siteless < 2; siteless++)
        if (dropped[siteless])
            text_add_line(out, "%s row%s no %s, and %s left out",
                          numeral_grouped(dropped[siteless]).text,
                          dropped[siteless] == 1 ? " has" : "s have", siteless ? "site" : "label",
                          dropped[siteless] == 1 ? "is" : "are");
}

static void add_labels(Text *out, const Dataset *dataset, const Split *split)
{
    for (int task = 0; task < dataset->tasks; task++) {
        const LabelSpec *spec = &dataset->task_specs[task];
        const int ones = count_label(&split->train, task, 1);
        const int zeros = count_label(&split->train, task, 0);
        if (dataset->by_site && ones + zeros == 0)
            text_add_line(out,
                          "the site '%s' has no training rows, so it gets what the others share",
                          spec->name);
        else if (dataset->by_site && (ones == 0 || zeros == 0))
            text_add_line(out, "the site '%s' has training rows of only one class", spec->name);
        else if (ones == 0)
            text_add_line(out, "the class '%s' has no training rows, so it cannot be learned",
                          spec->name);
        else if (dataset->multiclass && ones + count_label(&split->test, task, 1) == 1)
            text_add_line(out, "the class '%s' has only one row; is it a slip for another?",
                          spec->name);
    }
}

void dataset_add_notices(Text *out, const Dataset *dataset, const Split *split)
{
    const Table *table = &dataset->table;
    text_append(out, &table->notices);
    for (int column = 0; column < table->column_count; column++) {
        const Column *cells = &table->columns[column];
        if (cells->dates_in_doubt && dataset->roles[column] != COLUMN_IGNORED)
            text_add_line(out, DATES_IN_DOUBT, cells->name, vocabulary_text(&cells->vocabulary, 1));
        else if (dataset->roles[column] == COLUMN_IDENTIFIER)
            add_identifier(out, table, column);
        else if (dataset->roles[column] != COLUMN_IGNORED || column == dataset->site_column ||
                 column == dataset->group_column)
            text_append(out, &table->columns[column].notices);
    }
    add_constants(out, dataset);
    add_dropped_rows(out, dataset);
    add_labels(out, dataset, split);
    repeats_add_notices(out, dataset);
    if (table->weight_count)
        text_add_line(
            out, "rows are drawn for training by their weights; accuracies count each row once");
}
