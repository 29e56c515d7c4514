#include "explain/prediction.h"

#include <stdlib.h>

#include "base/must.h"
#include "dataset/new_rows.h"
#include "explain/deciding_rules.h"
#include "explain/readout_reasons.h"
#include "explain/scoring.h"
#include "multitask/classify.h"
#include "output/text_table.h"

typedef struct {
    const System *system;
    const Scenario *scenario;
    const TaskSpec *tasks;
    const PredictOptions *options;
    bool multiclass;
    EncodedRows encoded;
    Table cells;
    int id_column, target_columns[MAX_TASKS];
    Assessment score;
    DecidingRules rules[MAX_TASKS]; /* for Eq. 5 */
    Reasons reasons;                /* for a read-out */
    TextTable table;
    Text *out;
    /* Of the batch in hand. */
    int rows[BATCH_SIZE];
    float chances[BATCH_SIZE * MAX_TASKS];
    int classes[BATCH_SIZE]; /* NO_TASK with labels */
    const char *conditions[MAX_TASKS][BATCH_SIZE][DECIDING_RULES];
} Predictor;

static bool says_yes(const Predictor *predictor, int index, int task)
{
    return predictor->multiclass
               ? predictor->classes[index] == task
               : predictor->chances[index * predictor->system->task_count + task] > 0.5F;
}

static double probability(const Predictor *predictor, int index, int task)
{
    return classify_probability(predictor->system,
                                predictor->chances + index * predictor->system->task_count, task);
}

static json_t *json_of_labels(const Predictor *predictor, int index)
{
    json_t *labels = json_array();
    for (int task = 0; task < predictor->system->task_count; task++)
        if (says_yes(predictor, index, task))
            json_array_append_new(labels, json_string(predictor->tasks[task].name));
    return labels;
}

static json_t *json_of_rules(const Predictor *predictor, int index)
{
    json_t *rules = json_array();
    for (int task = 0; task < predictor->system->task_count; task++)
        for (int i = 0; i < DECIDING_RULES && predictor->conditions[task][index][i]; i++)
            json_array_append_new(
                rules,
                json_sprintf("%s%s if %s", says_yes(predictor, index, task) ? "" : "not ",
                             predictor->tasks[task].name, predictor->conditions[task][index][i]));
    return rules;
}

static json_t *json_of_like_rows(const Predictor *predictor, int index)
{
    int rows[LIKE_ROWS];
    json_t *list = json_array();
    for (int i = 0, count = reasons_find_rows(&predictor->reasons, index, rows); i < count; i++)
        json_array_append_new(list, json_integer(rows[i]));
    return list;
}

static bool explains_by_rows(const Predictor *predictor)
{
    return predictor->options->explain && predictor->reasons.readout &&
           predictor->reasons.readout->neurons.count;
}

static const char *id_of(const Predictor *predictor, int index, Numeral *room)
{
    const Value value =
        table_value(&predictor->cells, predictor->id_column, predictor->rows[index]);
    return value_is_missing(value) ? "" : value_text(value, room);
}

/* Each answer is printed at once, since a document of them all would take a kilobyte a row. */
static void print_json(const Predictor *predictor, int index)
{
    const int row = predictor->rows[index] + 1;
    const int class = predictor->classes[index];
    json_t *probabilities = json_object();
    for (int task = 0; task < predictor->system->task_count; task++)
        json_object_set_new(probabilities, predictor->tasks[task].name,
                            json_figure(probability(predictor, index, task)));
    json_t *answer =
        class == NO_TASK
            ? json_pack("{si so}", "row", row, "labels", json_of_labels(predictor, index))
            : json_pack("{si ss so}", "row", row, "class", predictor->tasks[class].name,
                        "probability", json_figure(probability(predictor, index, class)));
    json_object_set_new(answer, "probabilities", probabilities);
    if (predictor->options->explain)
        json_object_set_new(answer, "rules", json_of_rules(predictor, index));
    Numeral room;
    if (explains_by_rows(predictor))
        json_object_set_new(answer, "resembles", json_of_like_rows(predictor, index));
    if (predictor->options->id)
        json_object_set_new(answer, "id", json_string(id_of(predictor, index, &room)));
    text_add(predictor->out, row > 1 ? "," : "");
    json_print_indented(predictor->out, answer, 2);
    json_decref(answer);
}

static void add_joined(TextTable *table, json_t *list)
{
    Text text = {0};
    for (int i = 0; i < json_count(list); i++) {
        text_add(&text, i ? "; " : "");
        if (json_is_integer(json_item(list, i)))
            text_printf(&text, "%.0f", json_number_value(json_item(list, i)));
        else
            text_add(&text, json_string_value(json_item(list, i)));
    }
    text_table_add(table, text_string(&text));
    text_free(&text);
    json_decref(list);
}

static void tabulate(Predictor *predictor, int index)
{
    TextTable *table = &predictor->table;
    const int class = predictor->classes[index];
    text_table_number(table, "%d", predictor->rows[index] + 1);
    Numeral room;
    if (predictor->options->id)
        text_table_add(table, id_of(predictor, index, &room));
    if (class == NO_TASK)
        add_joined(table, json_of_labels(predictor, index));
    else
        text_table_add(table, predictor->tasks[class].name);
    if (class != NO_TASK)
        text_table_number(table, "%.3f", probability(predictor, index, class));
    for (int task = 0; task < predictor->system->task_count; task++)
        if (class == NO_TASK || predictor->options->probabilities)
            text_table_number(table, "%.3f", probability(predictor, index, task));
    if (predictor->options->explain)
        add_joined(table, json_of_rules(predictor, index));
    if (explains_by_rows(predictor))
        add_joined(table, json_of_like_rows(predictor, index));
}

static void explain_votes(Predictor *predictor, int count)
{
    for (int task = 0; task < predictor->system->task_count; task++) {
        BatchBits answered[2] = {{{0}}, {{0}}};
        for (int i = 0; i < count; i++)
            if (!predictor->multiclass || says_yes(predictor, i, task))
                bits_set(answered[says_yes(predictor, i, task)].words, i);
        deciding_rules_find(&predictor->rules[task], &predictor->encoded, predictor->rows, count,
                            answered, predictor->conditions[task]);
    }
}

static void explain_readout(Predictor *predictor, int count)
{
    reasons_take_batch(&predictor->reasons, &predictor->encoded, predictor->rows, count);
    for (int task = 0; task < predictor->system->task_count; task++) {
        for (int i = 0; i < count; i++) {
            predictor->conditions[task][i][0] = NULL;
            if (!predictor->multiclass || says_yes(predictor, i, task))
                reasons_find_rules(&predictor->reasons, i, task, says_yes(predictor, i, task),
                                   predictor->conditions[task][i]);
        }
    }
}

static void add_headings(Predictor *predictor)
{
    const PredictOptions *options = predictor->options;
    TextTable *table = &predictor->table;
    text_table_add(table, "row");
    if (options->id)
        text_table_add(table, predictor->cells.columns[predictor->id_column].name);
    text_table_add_all(table, predictor->multiclass ? "class|probability" : "labels");
    for (int task = 0;
         (!predictor->multiclass || options->probabilities) && task < predictor->system->task_count;
         task++)
        text_table_add(table, predictor->tasks[task].name);
    if (options->explain)
        text_table_add_all(table, explains_by_rows(predictor) ? "rules|resembles" : "rules");
    table->columns = table->count;
}

static void end_json(const Predictor *predictor)
{
    text_add(predictor->out, "\n ]");
    if (predictor->score.rows)
        text_printf(
            predictor->out, ",\n \"score\": {\"rows\": %d, \"accuracy\": %s}",
            predictor->score.rows,
            numeral_exact((float)assessment_headline(&predictor->score, predictor->multiclass))
                .text);
    text_add(predictor->out, "\n}\n");
}

static bool find_columns(Predictor *predictor, MxofError *error)
{
    const PredictOptions *options = predictor->options;
    predictor->score.tasks = predictor->system->task_count;
    predictor->id_column =
        options->id ? scoring_find_column(&predictor->cells, options->id, options->path, error) : 0;
    return predictor->id_column >= 0 &&
           (!options->score || scoring_find_targets(predictor->target_columns, predictor->scenario,
                                                    &predictor->cells, options->path, error));
}

static void answer_batch(Predictor *predictor, int first)
{
    const System *system = predictor->system;
    const int count = encoded_batch(&predictor->encoded, first, predictor->rows);
    must(classify_batch(system, &predictor->encoded, predictor->rows, count, predictor->chances));
    for (int i = 0; i < count; i++)
        predictor->classes[i] =
            predictor->multiclass
                ? classify_choose(system->seed, system->task_count, &predictor->encoded, first + i,
                                  predictor->chances + i * system->task_count)
                : NO_TASK;
    if (predictor->options->explain)
        (predictor->reasons.readout ? explain_readout : explain_votes)(predictor, count);
    for (int i = 0; predictor->options->score && i < count; i++) {
        int8_t labels[MAX_TASKS];
        if (scoring_read_labels(labels, predictor->scenario, &predictor->cells,
                                predictor->target_columns, first + i))
            assessment_record(&predictor->score, labels,
                              predictor->chances + i * system->task_count, predictor->classes[i]);
    }
    for (int i = 0; i < count; i++) {
        if (predictor->options->format == FORMAT_JSON)
            print_json(predictor, i);
        else
            tabulate(predictor, i);
    }
}

static void answer_rows(Predictor *predictor)
{
    const Format format = predictor->options->format;
    TextTable *table = &predictor->table;
    if (format == FORMAT_JSON) {
        text_printf(predictor->out,
                    "{\n \"format\": %d,\n \"version\": \"%s\",\n \"predictions\": [",
                    RESULTS_FORMAT, MXOF_VERSION);
    } else {
        add_headings(predictor);
    }
    for (int first = 0; first < predictor->encoded.count; first += BATCH_SIZE)
        answer_batch(predictor, first);
    if (format == FORMAT_JSON)
        end_json(predictor);
    else
        (format == FORMAT_CSV ? text_table_finish_csv : text_table_finish)(table, predictor->out);
}

bool prediction_print(Text *out, Text *notices, const Model *model, const PredictOptions *options,
                      MxofError *error)
{
    const Split *split = model->scenario->split;
    const System *system = model->system;
    must(classify_prepare(model->system));
    Encoding bits = {0};
    must(split || encoding_of_bits(&bits, system->pool.store.attributes, system->setup.names));
    const Encoding *encoding = split ? &split->encoding : &bits;
    Predictor *predictor = must_alloc(1, sizeof *predictor);
    predictor->system = system;
    predictor->scenario = model->scenario;
    predictor->reasons.readout = system->readout;
    predictor->tasks = model->scenario->tasks;
    predictor->options = options;
    predictor->multiclass = split && split->multiclass;
    predictor->out = out;
    TableFormat format = options->table_format;
    format.missing = format.missing.words ? format.missing : model->scenario->data.format.missing;
    const bool ok = new_rows_read_table(&predictor->encoded, &predictor->cells, encoding,
                                        (TableSource){.path = options->path, .format = format},
                                        notices, error) &&
                    find_columns(predictor, error);
    for (int task = 0; ok && options->explain && !system->readout && task < system->task_count;
         task++)
        deciding_rules_init(&predictor->rules[task], &system->tasks[task]->learner, encoding);
    if (ok)
        answer_rows(predictor);
    for (int task = 0; task < system->task_count; task++)
        deciding_rules_free(&predictor->rules[task]);
    if (ok && options->score)
        text_add_line(notices, "%.1f%% of the %s are right on the %d labelled rows of %s",
                      predictor->score.rows
                          ? 100 * assessment_headline(&predictor->score, predictor->multiclass)
                          : 0,
                      predictor->multiclass ? "classes" : "labels", predictor->score.rows,
                      options->path);
    reasons_free(&predictor->reasons);
    table_free(&predictor->cells);
    encoded_rows_free(&predictor->encoded);
    free(predictor);
    encoding_free(&bits);
    return ok;
}
