#include "cli/describe_data.h"

#include <string.h>

#include "base/table.h"
#include "dataset/corpus.h"

enum { LISTED_CATEGORIES = 12 };

static void add_operands(Text *out, const Encoding *encoding, int column, TestKind kind)
{
    const int most = kind == TEST_EQUAL ? LISTED_CATEGORIES : encoding->count;
    int count = 0;
    for (int i = 0; i < encoding->count; i++) {
        Numeral room;
        if (encoding->tests[i].column != column || encoding->tests[i].kind != kind)
            continue;
        if (count++ == 0)
            text_printf(out, "%s%s ", out->length ? "; " : "", kind == TEST_EQUAL ? "=" : "<=");
        if (count <= most)
            text_printf(out, "%s%s", count > 1 ? ", " : "",
                        encoding_operand_text(encoding, &encoding->tests[i], &room));
    }
    if (count > most)
        text_printf(out, " and %d more", count - most);
}

static void add_tests(Text *out, const Encoding *encoding, int column)
{
    add_operands(out, encoding, column, TEST_EQUAL);
    add_operands(out, encoding, column, TEST_AT_MOST);
    if (*encoding->columns[column].other_value)
        text_printf(out, " (or else %s)", encoding->columns[column].other_value);
}

static void describe_columns(Text *out, const Dataset *dataset, const Encoding *encoding)
{
    static const char *const roles[] = {
        "yes or no",         "category", "number", "target", "ignored", "left out: an id or name",
        "left out: constant"};
    Table table = {.columns = 5};
    table_texts(&table, "#|column|read as|missing|tests");
    for (int c = 0; c < dataset->sheet.column_count; c++) {
        const SheetColumn *column = &dataset->sheet.columns[c];
        Text tests = {0};
        add_tests(&tests, encoding, c);
        table_number(&table, "%d", c + 1);
        table_text(&table, column->name);
        table_text(&table, dataset->roles[c] == COLUMN_NUMBER && column->type == TYPE_DATE
                               ? "date"
                               : roles[dataset->roles[c]]);
        table_number(
            &table, "%s",
            numeral_grouped(dataset->sheet.rows - column->number_count - column->word_count).text);
        table_text(&table, text_string(&tests));
        text_free(&tests);
    }
    table_finish(&table, out);
}

static void describe_labels(Text *out, const Scenario *scenario)
{
    const Dataset *dataset = scenario->dataset;
    Table table = {.columns = 5};
    table_texts(&table, "task|yes|no|unlabelled|starts at");
    for (int task = 0; task < dataset->tasks; task++) {
        int counts[3] = {0};
        for (int row = 0; row < dataset->sheet.rows; row++)
            counts[dataset_labels(dataset, row)[task] - NO_LABEL]++;
        table_text(&table, scenario->tasks[task].name);
        for (int i = 2; i >= 0; i--)
            table_number(&table, "%s", numeral_grouped(counts[i]).text);
        table_number(&table, "%s", numeral_grouped(scenario->tasks[task].starts_at).text);
    }
    table_finish(&table, out);
}

void describe_data(Text *out, const Scenario *scenario)
{
    const Corpus *corpus = scenario->corpus;
    const Sheet *sheet = &scenario->dataset->sheet;
    text_append(out, &sheet->layouts);
    text_printf(out, "%s rows: %s for training and %s held out. %s, from %d attributes.\n\n",
                numeral_grouped(sheet->rows).text, numeral_grouped(corpus->train.count).text,
                numeral_grouped(corpus->test.count).text,
                corpus->multiclass ? "One class per row" : "Separate labels",
                corpus->encoding.count);
    describe_columns(out, scenario->dataset, &corpus->encoding);
    text_add(out, "\n");
    describe_labels(out, scenario);
}
