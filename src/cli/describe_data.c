#include "cli/describe_data.h"

#include "report/output/text_table.h"
#include "tables/dataset/split.h"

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
    TextTable report = text_table_new("#|column|read as|missing|tests");
    for (int c = 0; c < dataset->table.column_count; c++) {
        const Column *column = &dataset->table.columns[c];
        Text tests = {0};
        add_tests(&tests, encoding, c);
        text_table_number(&report, "%d", c + 1);
        text_table_add(&report, column->name);
        text_table_add(&report, c == dataset->site_column ? "site"
                                : c == dataset->group_column && dataset->roles[c] == COLUMN_IGNORED
                                    ? "group"
                                : dataset->roles[c] == COLUMN_NUMBER && column->type == TYPE_DATE
                                    ? "date"
                                    : roles[dataset->roles[c]]);
        text_table_count(&report, dataset->table.rows - column->number_count - column->word_count);
        text_table_take(&report, &tests);
    }
    text_table_finish(&report, out);
}

static void describe_labels(Text *out, const Scenario *scenario)
{
    const Dataset *dataset = scenario->dataset;
    TextTable report = text_table_new(dataset->by_site ? "site" : "task");
    for (int yes = 1; yes >= 0; yes--)
        text_table_add_column(&report, dataset->by_site ? task_class_name(scenario->tasks, yes)
                                       : yes            ? "yes"
                                                        : "no");
    text_table_add_column(&report, dataset->by_site ? "other rows" : "unlabelled");
    text_table_add_column(&report, "population");
    text_table_add_column(&report, "starts at");
    for (int task = 0; task < dataset->tasks; task++) {
        int counts[3] = {0};
        for (int row = 0; row < dataset->table.rows; row++)
            counts[dataset_labels(dataset, row)[task] - NO_LABEL]++;
        text_table_add(&report, scenario->tasks[task].name);
        for (int i = 2; i >= 0; i--)
            text_table_count(&report, counts[i]);
        text_table_count(&report, scenario_parameters(scenario, task).population);
        text_table_count(&report, scenario->tasks[task].starts_at);
    }
    text_table_finish(&report, out);
    if (dataset->by_site)
        text_add_line(
            out, "Probabilities and odds are those of '%s'; the key 'positive' chooses the class.",
            task_class_name(scenario->tasks, true));
    for (const TaskSpec *task = scenario->tasks; task < scenario->tasks + dataset->tasks; task++)
        if (task->examples)
            text_add_line(out, "The tasks see at most %d training row%s of %s.", task->examples,
                          plural(task->examples), task->name);
}

void describe_data(Text *out, const Scenario *scenario)
{
    const Split *split = scenario->split;
    const Table *table = &scenario->dataset->table;
    text_append(out, &table->layouts);
    text_printf(out, "%s rows: %s for training and %s held out. %s, from %d attributes.\n\n",
                numeral_grouped(table->rows).text, numeral_grouped(split->train.count).text,
                numeral_grouped(split->test.count).text,
                split->multiclass ? "One class per row" : "Separate labels", split->encoding.count);
    if (scenario->dataset->chance_repeats)
        text_printf(out,
                    "%s row%s an earlier row's features, as chance would have it among so few "
                    "possible\ninputs. Each counts by itself.\n\n",
                    numeral_grouped(scenario->dataset->chance_repeats).text,
                    scenario->dataset->chance_repeats == 1 ? " has" : "s have");
    describe_columns(out, scenario->dataset, &split->encoding);
    text_add(out, "\n");
    describe_labels(out, scenario);
}
