#include "explain/short_rules.h"

#include <math.h>
#include <string.h>

#include "base/must.h"
#include "multitask/classify.h"
#include "output/text_table.h"

/* Rows times columns, which bounds the time that ranking the columns takes. */
enum { MOST_SHUFFLED = 100000, SHOWN_COLUMNS = 10 };

typedef struct {
    int counts[MAX_TASKS][LONGEST_SHORT_LIST + 1][2]; /* by the first term that holds, then label */
    Assessment assessment;
} ListTally;

static void tally_row(ListTally *tally, const Readout *readout, const int8_t *labels,
                      int firsts[][BATCH_SIZE], int index)
{
    float chances[MAX_TASKS];
    int best = 0;
    for (int task = 0; task < readout->tasks; task++) {
        chances[task] = readout->lists[task].chances[firsts[task][index]];
        best = chances[task] > chances[best] ? task : best;
        if (labels[task] != NO_LABEL)
            tally->counts[task][firsts[task][index]][labels[task]]++;
    }
    assessment_record(&tally->assessment, labels, chances,
                      readout->split->multiclass ? best : NO_TASK);
}

static ListTally *tally_lists(const Readout *readout, const EncodedRows *encoded)
{
    ListTally *tally = must_alloc(1, sizeof *tally);
    tally->assessment.tasks = readout->tasks;
    for (int first = 0; first < encoded->count; first += BATCH_SIZE) {
        const int size = min_int(BATCH_SIZE, encoded->count - first);
        int rows[BATCH_SIZE];
        int firsts[MAX_TASKS][BATCH_SIZE];
        for (int i = 0; i < size; i++)
            rows[i] = first + i;
        BatchBits *values = readout_evaluate(readout, encoded, rows, size);
        must(values != NULL);
        for (int task = 0; task < readout->tasks; task++)
            short_list_apply(&readout->lists[task], values, firsts[task]);
        free(values);
        for (int i = 0; i < size; i++)
            tally_row(tally, readout, encoded_labels(encoded, first + i), firsts, i);
    }
    return tally;
}

static json_t *json_of_list(const System *system, const ListTally *tally, int task, int *tests)
{
    const Readout *readout = system->readout;
    const ShortList *list = &readout->lists[task];
    const int(*counts)[2] = tally->counts[task];
    double sizes[2] = {0, 0};
    for (int t = 0; t <= list->count; t++) {
        sizes[0] += counts[t][0];
        sizes[1] += counts[t][1];
    }
    json_t *rules = json_array();
    for (int t = 0; t < list->count; t++) {
        Text text = {0};
        encoding_print_condition(&text, &readout->split->encoding, &readout->hidden.store,
                                 list->terms[t].literals, list->terms[t].length);
        json_array_append_new(
            rules, json_pack("{ss so so}", "if", text_string(&text), "covers",
                             json_figure(counts[t][1] / sizes[1]), "precision",
                             json_figure((double)counts[t][1] / (counts[t][0] + counts[t][1]))));
        text_free(&text);
        for (int i = 0; i < list->terms[t].length; i++)
            *tests += readout->hidden.store.fragments[literal_fragment(list->terms[t].literals[i])]
                          .leaves;
    }
    const double right = sizes[1] - counts[list->count][1] + counts[list->count][0];
    return json_pack("{ss so so}", "name", setup_task_name(&system->setup, task), "accuracy",
                     json_figure(right / (sizes[0] + sizes[1])), "rules", rules);
}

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

/* The mean probability that the right answers get. */
static double confidence_on(const Readout *readout, const EncodedRows *sample)
{
    double sum = 0;
    int answers = 0;
    for (int first = 0; first < sample->count; first += BATCH_SIZE) {
        const int size = min_int(BATCH_SIZE, sample->count - first);
        int rows[BATCH_SIZE];
        float chances[BATCH_SIZE * MAX_TASKS];
        for (int i = 0; i < size; i++)
            rows[i] = first + i;
        must(readout_answer(readout, sample, rows, size, chances));
        for (int i = 0; i < size * readout->tasks; i++) {
            const int8_t label = encoded_labels(sample, first)[i];
            const bool counts = label == 1 || (label == 0 && !readout->split->multiclass);
            sum += !counts ? 0 : (double)(label ? chances[i] : 1 - chances[i]);
            answers += counts;
        }
    }
    return sum / max_int(1, answers);
}

/* Shuffling a column also breaks what it does together with another, which no test of its own would
 * show. */
static json_t *rank_columns(const Readout *readout)
{
    const Encoding *encoding = &readout->split->encoding;
    const EncodedRows *test = &readout->split->test;
    const size_t rows = (size_t)clamp_int(MOST_SHUFFLED / encoding->column_count, 100, 1000);
    EncodedRows sample = {(int)rows,
                          test->tasks,
                          test->words,
                          must_alloc(rows * (size_t)test->words, sizeof(uint64_t)),
                          must_alloc(rows, (size_t)test->tasks),
                          .number_count = test->number_count,
                          .numbers =
                              must_alloc(rows * (size_t)test->number_count + 1, sizeof(float))};
    sample_rows(&sample, test, encoding, -1);
    const double intact = confidence_on(readout, &sample);
    json_t *columns = json_array();
    for (int column = 0; column < encoding->column_count; column++) {
        if (!role_is_feature(encoding->columns[column].role))
            continue;
        sample_rows(&sample, test, encoding, column);
        const double loss = intact - confidence_on(readout, &sample);
        int place = 0;
        while (place < json_count(columns) &&
               json_number_at(json_item(columns, place), "importance") >= loss)
            place++;
        json_array_insert_new(columns, (size_t)place,
                              json_pack("{ss so}", "name", encoding->columns[column].name,
                                        "importance", json_figure(loss)));
    }
    encoded_rows_free(&sample);
    return columns;
}

static double accuracy_of(const Split *split, const Assessment *assessment)
{
    return split->multiclass ? assessment_accuracy(assessment)
                             : 1 - assessment_hamming_loss(assessment);
}

void short_rules_add(json_t *run, const System *system)
{
    const Split *split = system->setup.split;
    ListTally *tally = tally_lists(system->readout, &split->train);
    json_t *tasks = json_array();
    int tests = 0;
    for (int task = 0; task < system->task_count; task++)
        json_array_append_new(tasks, json_of_list(system, tally, task, &tests));
    json_object_set_new(run, "tasks", tasks);
    free(tally);
    if (split->test.count == 0)
        return;
    Assessment whole = {0};
    must(classify_assess(system, &split->test, MAX_ROWS, &whole));
    tally = tally_lists(system->readout, &split->test);
    json_object_set_new(run, "held_out",
                        json_pack("{si si so so}", "rows", whole.rows, "tests", tests,
                                  "list_accuracy",
                                  json_figure(accuracy_of(split, &tally->assessment)),
                                  "model_accuracy", json_figure(accuracy_of(split, &whole))));
    free(tally);
    json_object_set_new(run, "columns", rank_columns(system->readout));
}

void short_rules_print_held_out(Text *out, const json_t *run)
{
    const json_t *held_out = json_object_get(run, "held_out");
    const json_t *columns = json_object_get(run, "columns");
    if (!held_out)
        return;
    text_printf(out,
                "\nThe figures above are from training rows. On %.0f held-out rows, these %.0f "
                "tests\nare %.1f%% right, and the full model %.1f%%.\n\n",
                json_number_at(held_out, "rows"), json_number_at(held_out, "tests"),
                100 * json_number_at(held_out, "list_accuracy"),
                100 * json_number_at(held_out, "model_accuracy"));
    TextTable table = {.columns = 2};
    text_table_add_all(&table, "column|held-out confidence lost if it is shuffled");
    for (int i = 0; i < min_int(json_count(columns), SHOWN_COLUMNS); i++) {
        text_table_add(&table, json_text_at(json_item(columns, i), "name"));
        text_table_number(&table, "%.1f points",
                          100 * json_number_at(json_item(columns, i), "importance"));
    }
    text_table_finish(&table, out);
}
