#include "experiment/prediction.h"

#include <stdlib.h>

#include "base/must.h"
#include "base/table.h"
#include "multitask/classify.h"
#include "problem/columns.h"

enum { DECIDING_RULES = 3 };

typedef struct {
    const System *system;
    const Inquiry *inquiry;
    const Encoding *encoding;
    bool multiclass;
    Sheet sheet;
    int columns[MAX_COLUMNS]; /* the sheet's, for each of the encoding's */
    Examples examples;
    Table table;
    json_t *rows;
} Predictor;

/* Without names, the file must have the model's columns, or those less the targets, or its
 * features. */
static bool match_by_position(Predictor *predictor, MxofError *error)
{
    const Encoding *encoding = predictor->encoding;
    int counts[3] = {0};
    for (int form = 0; form < 3; form++) {
        for (int c = 0; c < encoding->column_count; c++) {
            const ColumnRole role = encoding->columns[c].role;
            predictor->columns[c] = counts[form];
            counts[form] +=
                form == 0 || (form == 1 ? role != COLUMN_TARGET : role_is_feature(role));
        }
        if (counts[form] == predictor->sheet.column_count)
            return true;
    }
    return error_input(error,
                       "%s has %d columns, which cannot be matched by name; expected the %d of the "
                       "training file, or its %d features",
                       predictor->inquiry->path, predictor->sheet.column_count, counts[0],
                       counts[2]);
}

static bool match_columns(Predictor *predictor, MxofError *error)
{
    const Encoding *encoding = predictor->encoding;
    if (!encoding->named || !predictor->sheet.named)
        return match_by_position(predictor, error);
    for (int c = 0; c < encoding->column_count; c++) {
        predictor->columns[c] = sheet_find_column(&predictor->sheet, encoding->columns[c].name);
        if (predictor->columns[c] < 0 && role_is_feature(encoding->columns[c].role))
            return error_input(error, "%s has no column '%s', which the model needs",
                               predictor->inquiry->path, encoding->columns[c].name);
    }
    return true;
}

static bool is_known(const Encoding *encoding, int column, const Test *tests, int count,
                     Value value)
{
    const EncodedColumn *encoded = &encoding->columns[column];
    bool known = encoded->role == COLUMN_BOOLEAN
                     ? value_truth(value) >= 0
                     : *encoded->other_value &&
                           value_compare(value, value_of_text(encoded->other_value)) == 0;
    for (int i = 0; !known && i < count; i++)
        known = tests[i].kind == TEST_EQUAL && test_holds(&tests[i], value);
    return known || value_is_missing(value);
}

/* Makes values that training never saw missing. */
static void blank_unseen(Predictor *predictor, int column, const Test *tests, int count,
                         Text *notices)
{
    SheetColumn *cells = &predictor->sheet.columns[predictor->columns[column]];
    int unseen = 0;
    for (int row = 0; row < predictor->sheet.rows; row++) {
        const Value value = sheet_value(&predictor->sheet, predictor->columns[column], row);
        if (is_known(predictor->encoding, column, tests, count, value))
            continue;
        Numeral room;
        if (unseen++ == 0)
            text_printf(notices, "'%.60s' was not seen in the column '%s' in training",
                        value_text(value, &room), cells->name);
        cells->numbers[row] = NAN;
        if (cells->word_ids)
            cells->word_ids[row] = 0;
    }
    if (unseen)
        text_printf(notices, "; %d such cell%s taken as missing\n", unseen,
                    unseen == 1 ? " is" : "s are");
}

static bool read_rows(Predictor *predictor, Text *notices, MxofError *error)
{
    const Encoding *encoding = predictor->encoding;
    const char *names[MAX_COLUMNS];
    for (int c = 0; c < encoding->column_count; c++)
        names[c] = encoding->columns[c].name;
    const SheetSource source = {predictor->inquiry->path, NULL, predictor->inquiry->sheet_format,
                                names, encoding->named ? encoding->column_count : 0};
    if (!sheet_read(&predictor->sheet, &source, error) || !match_columns(predictor, error))
        return false;
    for (int first = 0, end = 0; first < encoding->count; first = end) {
        const int column = encoding->tests[first].column;
        while (end < encoding->count && encoding->tests[end].column == column)
            end++;
        if (encoding->columns[column].role != COLUMN_NUMBER)
            blank_unseen(predictor, column, encoding->tests + first, end - first, notices);
        else if (!column_require_numbers(&predictor->sheet, predictor->columns[column], error))
            return false;
    }
    return examples_encode(&predictor->examples, encoding, &predictor->sheet, predictor->columns,
                           NULL, predictor->sheet.rows) ||
           error_memory(error);
}

static bool rule_matches(const Learner *learner, int slot, const uint64_t *instance)
{
    for (int i = 0; i < learner->rules.bodies[slot].length; i++)
        if (!literal_holds(&learner->features.store, rule_literals(&learner->rules, slot)[i],
                           instance))
            return false;
    return true;
}

/* Adds the matching rules that weigh most for the answer in Eq. 5. */
static void add_deciding_rules(json_t *list, const Predictor *predictor, int task, int row,
                               bool answer)
{
    const Learner *learner = &predictor->system->tasks[task]->learner;
    struct {
        int slot;
        float weight;
    } best[DECIDING_RULES + 1];
    int count = 0;
    for (int slot = 0; slot < learner->rules.count; slot++) {
        const float weight = learner_rule_support(learner, slot, answer);
        if (weight == 0 || !rule_matches(learner, slot, examples_row(&predictor->examples, row)))
            continue;
        int at = min_int(count++, DECIDING_RULES);
        for (; at > 0 && best[at - 1].weight < weight; at--)
            best[at] = best[at - 1];
        best[at].slot = slot;
        best[at].weight = weight;
    }
    for (int i = 0; i < min_int(count, DECIDING_RULES); i++) {
        Text text = {0};
        text_printf(&text, "%s%s if ", answer ? "" : "not ",
                    predictor->system->scenario->tasks[task].name);
        encoding_print_condition(&text, predictor->encoding, &learner->features.store,
                                 rule_literals(&learner->rules, best[i].slot),
                                 learner->rules.bodies[best[i].slot].length);
        json_array_append_new(list, json_string(text_string(&text)));
        text_free(&text);
    }
}

static json_t *json_of_answer(const Predictor *predictor, int row, const float *chances)
{
    const System *system = predictor->system;
    const int chosen = predictor->multiclass
                           ? classify_choose(system, &predictor->examples, row, chances)
                           : NO_TASK;
    double total = 0;
    for (int task = 0; task < system->task_count; task++)
        total += (double)chances[task];
    json_t *probabilities = json_object();
    json_t *labels = json_array();
    json_t *rules = json_array();
    for (int task = 0; task < system->task_count; task++) {
        const char *name = system->scenario->tasks[task].name;
        const double chance = chances[task];
        json_object_set_new(probabilities, name,
                            json_figure(chosen == NO_TASK ? chance
                                        : total > 0       ? chance / total
                                                          : 1.0 / system->task_count));
        if (chance > 0.5)
            json_array_append_new(labels, json_string(name));
        if (predictor->inquiry->explain && (chosen == NO_TASK || task == chosen))
            add_deciding_rules(rules, predictor, task, row, task == chosen || chance > 0.5);
    }
    const char *class = chosen == NO_TASK ? "" : system->scenario->tasks[chosen].name;
    json_t *answer = chosen == NO_TASK
                         ? json_pack("{si sO}", "row", row + 1, "labels", labels)
                         : json_pack("{si ss sO}", "row", row + 1, "class", class, "probability",
                                     json_object_get(probabilities, class));
    json_object_set_new(answer, "probabilities", probabilities);
    if (predictor->inquiry->explain)
        json_object_set(answer, "rules", rules);
    json_decref(labels);
    json_decref(rules);
    return answer;
}

static void add_joined(Table *table, const json_t *list)
{
    Text text = {0};
    for (int i = 0; i < json_count(list); i++)
        text_printf(&text, "%s%s", i ? "; " : "", json_string_value(json_item(list, i)));
    table_text(table, text_string(&text));
    text_free(&text);
}

/* Adds an answer's row, or the heading for NULL. */
static void tabulate(Predictor *predictor, const json_t *answer)
{
    const Scenario *scenario = predictor->system->scenario;
    Table *table = &predictor->table;
    if (!answer)
        table_texts(table, predictor->multiclass ? "row|class|probability" : "row|labels");
    else
        table_number(table, "%.0f", json_number_at(answer, "row"));
    if (answer && predictor->multiclass) {
        table_text(table, json_text_at(answer, "class"));
        table_number(table, "%.3f", json_number_at(answer, "probability"));
    } else if (answer) {
        add_joined(table, json_object_get(answer, "labels"));
    }
    for (int task = 0; !predictor->multiclass && task < scenario->task_count; task++) {
        if (answer)
            table_number(table, "%.3f",
                         json_number_at(json_object_get(answer, "probabilities"),
                                        scenario->tasks[task].name));
        else
            table_text(table, scenario->tasks[task].name);
    }
    if (predictor->inquiry->explain && answer)
        add_joined(table, json_object_get(answer, "rules"));
    else if (predictor->inquiry->explain)
        table_text(table, "rules");
    if (!answer)
        table->columns = table->count;
}

static void answer_rows(Text *out, Predictor *predictor)
{
    const Format format = predictor->inquiry->format;
    const int tasks = predictor->system->task_count;
    json_t *document =
        json_pack("{si ss s[]}", "format", RESULTS_FORMAT, "version", MXOF_VERSION, "predictions");
    if (format != FORMAT_JSON)
        tabulate(predictor, NULL);
    for (int first = 0; first < predictor->examples.count; first += BATCH_SIZE) {
        const int count = min_int(BATCH_SIZE, predictor->examples.count - first);
        int rows[BATCH_SIZE];
        float chances[BATCH_SIZE * MAX_TASKS];
        for (int i = 0; i < count; i++)
            rows[i] = first + i;
        must(classify_batch(predictor->system, &predictor->examples, rows, count, chances));
        for (int i = 0; i < count; i++) {
            json_t *answer = json_of_answer(predictor, rows[i], chances + i * tasks);
            if (format == FORMAT_JSON)
                json_array_append(json_object_get(document, "predictions"), answer);
            else
                tabulate(predictor, answer);
            json_decref(answer);
        }
    }
    if (format == FORMAT_JSON)
        json_print(out, document);
    else
        (format == FORMAT_CSV ? table_finish_csv : table_finish)(&predictor->table, out);
    json_decref(document);
}

bool prediction_print(Text *out, Text *notices, const System *system, const Inquiry *inquiry,
                      MxofError *error)
{
    const Corpus *corpus = system->scenario->corpus;
    Encoding bits = {0};
    must(corpus || encoding_of_bits(&bits, system->pool.store.attributes));
    Predictor predictor = {.system = system,
                           .inquiry = inquiry,
                           .encoding = corpus ? &corpus->encoding : &bits,
                           .multiclass = corpus && corpus->multiclass};
    const bool ok = read_rows(&predictor, notices, error);
    if (ok)
        answer_rows(out, &predictor);
    examples_free(&predictor.examples);
    sheet_free(&predictor.sheet);
    encoding_free(&bits);
    return ok;
}
