#include "report/explain/importance.h"

#include <math.h>
#include <string.h>

#include "base/must.h"
#include "report/output/text_table.h"
#include "tables/regression/standardise.h"

/* Rows times columns, which bounds the time. */
enum { MOST_SHUFFLED = 100000, FEWEST_ROWS = 100, MOST_ROWS = 1000, SHOWN_COLUMNS = 10 };

/* Each shuffle takes time in proportion to all columns, so only so many are shuffled. */
enum { MOST_RANKED = 256 };

/* Copies evenly spread rows. One column, unless it is -1, takes its values from random rows. */
static void sample_rows(EncodedRows *sample, const EncodedRows *test, const Encoding *encoding,
                        int column)
{
    const int number = column < 0 || !test->number_count ? -1 : encoding->columns[column].number;
    int first = 0;
    while (first < encoding->count && encoding->tests[first].column != column)
        first++;
    Random random = random_stream(0, "", "importance");
    for (int i = 0; i < sample->count; i++) {
        const int row =
            spread_index(i % test->count, min_int(sample->count, test->count), test->count);
        const int other = random_below(&random, test->count);
        uint64_t *bits = memcpy(sample->bits + (size_t)i * (size_t)test->words,
                                encoded_row(test, row), (size_t)test->words * sizeof *bits);
        float *numbers =
            memcpy(sample->numbers + (size_t)i * (size_t)test->number_count,
                   encoded_numbers(test, row), (size_t)test->number_count * sizeof *numbers);
        memcpy(sample->labels + (size_t)i * (size_t)test->tasks, encoded_labels(test, row),
               (size_t)test->tasks);
        for (int a = first; a < encoding->count && encoding->tests[a].column == column; a++)
            (bits_get(encoded_row(test, other), a) ? bits_set : bits_clear)(bits, a);
        if (number >= 0)
            numbers[number] = encoded_numbers(test, other)[number];
    }
}

/* For each of the first `distinct` rows, which the sample repeats: the mean probability that its
 * right answers get. */
static void measure_confidence(const Predictor *predictor, const EncodedRows *sample, int distinct,
                               double *confidences)
{
    int answers[MOST_ROWS] = {0};
    for (int first = 0; first < sample->count; first += BATCH_SIZE) {
        int rows[BATCH_SIZE];
        Prediction prediction;
        const int size = encoded_batch(sample, first, rows);
        must(predictor_ask(predictor, NO_TASK, (Instances){sample, rows, size, NULL, true},
                           &prediction));
        for (int i = 0; i < size * sample->tasks; i++) {
            const int8_t label = encoded_labels(sample, first)[i];
            const int row = (first + i / sample->tasks) % distinct;
            const float chance = prediction.chances[i % sample->tasks][i / sample->tasks];
            if (label == 1 || (label == 0 && !predictor->setup->split->multiclass))
                confidences[row] +=
                    ((double)(label ? chance : 1 - chance) - confidences[row]) / ++answers[row];
        }
    }
}

/* The margin is of two standard errors among the rows. */
static json_t *json_of_column(const Predictor *predictor, EncodedRows *sample, int column,
                              const double *intact)
{
    const Split *split = predictor->setup->split;
    const int distinct = min_int(sample->count, split->test.count);
    double shuffled[MOST_ROWS] = {0};
    sample_rows(sample, &split->test, &split->encoding, column);
    measure_confidence(predictor, sample, distinct, shuffled);
    Moments losses = {0};
    for (int row = 0; row < distinct; row++)
        moments_add(&losses, intact[row] - shuffled[row]);
    return json_pack("{ss so so}", "name", split->encoding.columns[column].name, "importance",
                     json_figure(losses.mean), "margin",
                     json_figure(2 * sqrt(losses.squares / distinct / max_int(1, distinct - 1))));
}

/* Adds the weight of each ground for a task's class to the columns that it reads. */
static void weigh_columns(const Predictor *predictor, int task, double *weights)
{
    const Encoding *encoding = &setup_task_split(predictor->setup, task)->encoding;
    Grounds grounds = {0};
    must(predictor_explain(predictor, task, true, &grounds));
    for (const Ground *ground = grounds.items; ground < grounds.items + grounds.count; ground++) {
        for (int i = 0; i < ground->condition.length; i++) {
            const int id = literal_fragment(ground->condition.literals[i]);
            for (int leaf = 0; leaf < grounds.store->fragments[id].leaves; leaf++)
                weights[encoding->tests[store_leaves(grounds.store, id)[leaf]].column] +=
                    (double)ground->weight;
        }
    }
    grounds_free(&grounds);
}

/* The feature with the greatest weight, which it then loses; or -1. */
static int take_weightiest(const Encoding *encoding, double *weights)
{
    int best = -1;
    for (int column = 0; column < encoding->column_count; column++)
        if (role_is_feature(encoding->columns[column].role) &&
            weights[column] > (best < 0 ? -1 : weights[best]))
            best = column;
    weights[max_int(best, 0)] = -1;
    return best;
}

/* Shuffling a column also breaks what it does together with another, which no test of its own would
 * show. */
json_t *importance_rank(const Predictor *predictor)
{
    const Encoding *encoding = &predictor->setup->split->encoding;
    const EncodedRows *test = &predictor->setup->split->test;
    const size_t rows =
        (size_t)clamp_int(MOST_SHUFFLED / encoding->column_count, FEWEST_ROWS, MOST_ROWS);
    EncodedRows sample = {(int)rows,
                          test->tasks,
                          test->words,
                          must_alloc(rows * (size_t)test->words, sizeof(uint64_t)),
                          must_alloc(rows, (size_t)test->tasks),
                          .number_count = test->number_count,
                          .numbers =
                              must_alloc(rows * (size_t)test->number_count + 1, sizeof(float))};
    sample_rows(&sample, test, encoding, -1);
    double intact[MOST_ROWS] = {0};
    measure_confidence(predictor, &sample, min_int(sample.count, test->count), intact);
    json_t *columns = json_array();
    double weights[MAX_COLUMNS] = {0};
    for (int task = 0; task < test->tasks; task++)
        weigh_columns(predictor, task, weights);
    for (int column;
         json_count(columns) < MOST_RANKED && (column = take_weightiest(encoding, weights)) >= 0;) {
        json_t *entry = json_of_column(predictor, &sample, column, intact);
        int place = 0;
        while (place < json_count(columns) &&
               json_number_at(json_item(columns, place), "importance") >=
                   json_number_at(entry, "importance"))
            place++;
        json_array_insert_new(columns, (size_t)place, entry);
    }
    encoded_rows_free(&sample);
    return columns;
}

void importance_print(Text *out, const json_t *columns)
{
    TextTable table =
        text_table_new("column|held-out confidence lost if it is shuffled|give or take");
    for (int i = 0; i < min_int(json_count(columns), SHOWN_COLUMNS); i++) {
        text_table_add(&table, json_text_at(json_item(columns, i), "name"));
        text_table_number(&table, "%.1f points",
                          100 * json_number_at(json_item(columns, i), "importance"));
        text_table_number(&table, "%.1f", 100 * json_number_at(json_item(columns, i), "margin"));
    }
    text_table_finish(&table, out);
}
