#include "explain/importance.h"

#include <math.h>
#include <string.h>

#include "base/must.h"
#include "output/text_table.h"

/* Rows times columns, which bounds the time. */
enum { MOST_SHUFFLED = 100000, FEWEST_ROWS = 100, MOST_ROWS = 1000, SHOWN_COLUMNS = 10 };

/* Copies evenly spread rows. One column, unless it is -1, takes its values from random rows. */
static void sample_rows(EncodedRows *sample, const EncodedRows *test, const Encoding *encoding,
                        int column)
{
    int number = 0;
    for (int c = 0; c < column; c++)
        number += encoding_has_numbers(encoding, c);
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
        for (int a = 0; column >= 0 && a < encoding->count; a++)
            if (encoding->tests[a].column == column)
                (bits_get(encoded_row(test, other), a) ? bits_set : bits_clear)(bits, a);
        if (column >= 0 && test->number_count && encoding_has_numbers(encoding, column))
            numbers[number] = encoded_numbers(test, other)[number];
    }
}

/* For each of the first `distinct` rows, which the sample repeats: the mean probability that its
 * right answers get. */
static void measure_confidence(const Readout *readout, const EncodedRows *sample, int distinct,
                               double *confidences)
{
    int answers[MOST_ROWS] = {0};
    for (int first = 0; first < sample->count; first += BATCH_SIZE) {
        int rows[BATCH_SIZE];
        float chances[BATCH_SIZE * MAX_TASKS];
        const int size = encoded_batch(sample, first, rows);
        must(readout_answer(readout, sample, rows, size, chances));
        for (int i = 0; i < size * readout->tasks; i++) {
            const int8_t label = encoded_labels(sample, first)[i];
            const int row = (first + i / readout->tasks) % distinct;
            if (label == 1 || (label == 0 && !readout->split->multiclass))
                confidences[row] +=
                    ((double)(label ? chances[i] : 1 - chances[i]) - confidences[row]) /
                    ++answers[row];
        }
    }
}

/* The margin is of two standard errors among the rows. */
static json_t *json_of_column(const Readout *readout, EncodedRows *sample, int column,
                              const double *intact)
{
    const Split *split = readout->split;
    const int distinct = min_int(sample->count, split->test.count);
    double shuffled[MOST_ROWS] = {0};
    sample_rows(sample, &split->test, &split->encoding, column);
    measure_confidence(readout, sample, distinct, shuffled);
    double mean = 0;
    double squares = 0;
    for (int row = 0; row < distinct; row++) {
        const double loss = intact[row] - shuffled[row];
        mean += loss / distinct;
        squares += loss * loss / distinct;
    }
    return json_pack(
        "{ss so so}", "name", split->encoding.columns[column].name, "importance", json_figure(mean),
        "margin", json_figure(2 * sqrt(fmax(0, squares - mean * mean) / max_int(1, distinct - 1))));
}

/* Shuffling a column also breaks what it does together with another, which no test of its own would
 * show. */
json_t *importance_rank(const Readout *readout)
{
    const Encoding *encoding = &readout->split->encoding;
    const EncodedRows *test = &readout->split->test;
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
    measure_confidence(readout, &sample, min_int(sample.count, test->count), intact);
    json_t *columns = json_array();
    for (int column = 0; column < encoding->column_count; column++) {
        if (!role_is_feature(encoding->columns[column].role))
            continue;
        json_t *entry = json_of_column(readout, &sample, column, intact);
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
    TextTable table = {.columns = 3};
    text_table_add_all(&table, "column|held-out confidence lost if it is shuffled|give or take");
    for (int i = 0; i < min_int(json_count(columns), SHOWN_COLUMNS); i++) {
        text_table_add(&table, json_text_at(json_item(columns, i), "name"));
        text_table_number(&table, "%.1f points",
                          100 * json_number_at(json_item(columns, i), "importance"));
        text_table_number(&table, "%.1f", 100 * json_number_at(json_item(columns, i), "margin"));
    }
    text_table_finish(&table, out);
}
