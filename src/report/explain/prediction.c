#include "report/explain/prediction.h"

#include <stdlib.h>

#include "base/must.h"
#include "report/explain/reasons.h"
#include "report/explain/scoring.h"
#include "report/output/text_table.h"
#include "report/predict/assessment.h"
#include "tables/dataset/columns.h"
#include "tables/dataset/labels.h"

typedef struct {
    const Scenario *scenario;
    const PredictOptions *options;
    Predictor predictor;
    const Encoding *encoding;
    bool multiclass, resembles;
    NewRows rows;
    int target_columns[MAX_TASKS];
    bool by_site;
    int site_column; /* or -1 */
    int strangers;   /* rows of no known site */
    Assessment score;
    TextTable table;
    Text *out;
    int printed;           /* rows, counting blank ones */
    Prediction prediction; /* these two are of the batch in hand */
    Reasons reasons[MAX_TASKS];
} Answerer;

static json_t *json_of_labels(const Answerer *printer, int index)
{
    json_t *labels = json_array();
    for (int task = 0; task < printer->scenario->task_count; task++)
        if (prediction_says_yes(&printer->prediction, task, index))
            json_array_append_new(labels, json_string(printer->scenario->tasks[task].name));
    return labels;
}

static json_t *json_of_rules(const Answerer *printer, int index)
{
    json_t *rules = json_array();
    for (int task = 0; task < printer->scenario->task_count; task++) {
        const char *const *conditions = printer->reasons[task].conditions[index];
        for (int i = 0; i < MOST_REASONS && conditions[i]; i++)
            json_array_append_new(
                rules,
                json_sprintf("%s%s if %s",
                             prediction_says_yes(&printer->prediction, task, index) ? "" : "not ",
                             printer->scenario->tasks[task].name, conditions[i]));
    }
    return rules;
}

static json_t *json_of_like_rows(const Answerer *printer, int index)
{
    const int *rows = printer->reasons[0].like_rows[index];
    json_t *list = json_array();
    for (int i = 0; i < MOST_REASONS && rows[i]; i++)
        json_array_append_new(list, json_integer(rows[i]));
    return list;
}

/* Each answer is printed at once, since a document of them all would take a kilobyte a row. */
static void add_element(const Answerer *printer, json_t *answer)
{
    text_add(printer->out, printer->printed > 1 ? "," : "");
    json_print_indented(printer->out, answer, 2);
    json_decref(answer);
}

static void print_json(const Answerer *printer, int index, const char *id)
{
    const TaskSpec *tasks = printer->scenario->tasks;
    const Prediction *prediction = &printer->prediction;
    const int class = prediction->classes[index];
    json_t *probabilities = json_object();
    for (int task = 0; task < printer->scenario->task_count; task++)
        json_object_set_new(probabilities, tasks[task].name,
                            json_figure(prediction->chances[task][index]));
    json_t *answer = class == NO_TASK ? json_pack("{si so}", "row", printer->printed, "labels",
                                                  json_of_labels(printer, index))
                                      : json_pack("{si ss so}", "row", printer->printed, "class",
                                                  tasks[class].name, "probability",
                                                  json_figure(prediction->chances[class][index]));
    json_object_set_new(answer, "probabilities", probabilities);
    if (printer->options->explain)
        json_object_set_new(answer, "rules", json_of_rules(printer, index));
    if (printer->resembles)
        json_object_set_new(answer, "resembles", json_of_like_rows(printer, index));
    if (id)
        json_object_set_new(answer, "id", json_string(id));
    add_element(printer, answer);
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
    text_table_take(table, &text);
    json_decref(list);
}

static void tabulate(Answerer *printer, int index, const char *id)
{
    TextTable *table = &printer->table;
    const Prediction *prediction = &printer->prediction;
    const int class = prediction->classes[index];
    text_table_number(table, "%d", printer->printed);
    if (id)
        text_table_add(table, id);
    if (class == NO_TASK) {
        add_joined(table, json_of_labels(printer, index));
    } else {
        text_table_add(table, printer->scenario->tasks[class].name);
        text_table_number(table, "%.3f", (double)prediction->chances[class][index]);
    }
    for (int task = 0; task < printer->scenario->task_count; task++)
        if (class == NO_TASK || printer->options->probabilities)
            text_table_number(table, "%.3f", (double)prediction->chances[task][index]);
    if (printer->options->explain)
        add_joined(table, json_of_rules(printer, index));
    if (printer->resembles)
        add_joined(table, json_of_like_rows(printer, index));
}

static int site_of(const Answerer *printer, int row)
{
    LabelSpec specs[MAX_TASKS];
    for (int task = 0; task < printer->scenario->task_count; task++)
        specs[task].name = printer->scenario->tasks[task].name;
    return printer->site_column < 0
               ? NO_TASK
               : labels_find_site(specs, printer->scenario->task_count,
                                  table_value(&printer->rows.table, printer->site_column, row));
}

/* An unknown site gets what the sites share: the mean of their probabilities. */
static void print_for_site(Answerer *printer, int index, int site, const char *id)
{
    const int tasks = printer->scenario->task_count;
    const TaskSpec *task = &printer->scenario->tasks[max_int(site, 0)];
    float chance = site == NO_TASK ? 0 : printer->prediction.chances[site][index];
    for (int other = 0; site == NO_TASK && other < tasks; other++)
        chance += printer->prediction.chances[other][index] / (float)tasks;
    printer->strangers += site == NO_TASK;
    const char *class = task_class_name(task, chance > 0.5F);
    const double sureness = (double)larger(chance, 1 - chance);
    if (printer->options->format == FORMAT_JSON) {
        add_element(printer, json_pack("{si ss* ss? ss so s{so so}}", "row", printer->printed, "id",
                                       id, "site", site == NO_TASK ? NULL : task->name, "class",
                                       class, "probability", json_figure(sureness), "probabilities",
                                       task_class_name(task, false), json_figure(1 - chance),
                                       task_class_name(task, true), json_figure(chance)));
        return;
    }
    text_table_number(&printer->table, "%d", printer->printed);
    if (id)
        text_table_add(&printer->table, id);
    text_table_add(&printer->table, site == NO_TASK ? "(unknown)" : task->name);
    text_table_add(&printer->table, class);
    text_table_number(&printer->table, "%.3f", sureness);
    for (int yes = 0; printer->options->probabilities && yes < 2; yes++)
        text_table_number(&printer->table, "%.3f", (double)(yes ? chance : 1 - chance));
}

/* A row with nothing in it keeps its place, and gets no answer. */
static void print_blank_rows(Answerer *printer, int end)
{
    while (printer->printed < end) {
        printer->printed++;
        if (printer->options->format == FORMAT_JSON) {
            add_element(printer, json_pack("{si sn}", "row", printer->printed,
                                           printer->multiclass ? "class" : "labels"));
            continue;
        }
        text_table_number(&printer->table, "%d", printer->printed);
        for (int column = 1; column < printer->table.columns; column++)
            text_table_add(&printer->table, "");
    }
}

static void answer_batch(Answerer *printer, int first)
{
    const Table *cells = &printer->rows.table;
    int rows[BATCH_SIZE];
    const Instances instances = {&printer->rows.encoded, rows,
                                 encoded_batch(&printer->rows.encoded, first, rows),
                                 .inputs = NULL};
    must(predictor_ask(&printer->predictor, NO_TASK, instances, &printer->prediction));
    for (int task = 0; printer->options->explain && task < printer->scenario->task_count; task++)
        reasons_find(&printer->reasons[task], &printer->predictor, task, printer->encoding,
                     instances, &printer->prediction);
    for (int i = 0; i < instances.count; i++) {
        int8_t labels[MAX_TASKS];
        const int site = printer->by_site ? site_of(printer, rows[i]) : NO_TASK;
        const bool scored = printer->options->score &&
                            scoring_read_labels(labels, printer->scenario, cells,
                                                printer->target_columns, rows[i]) &&
                            (!printer->by_site || site != NO_TASK);
        for (int task = 0; scored && printer->by_site && task < printer->scenario->task_count;
             task++)
            labels[task] = (int8_t)(task == site ? labels[task] : NO_LABEL);
        if (scored)
            assessment_record(&printer->score, labels, &printer->prediction, i);
        print_blank_rows(printer, cells->places[rows[i]]);
        printer->printed++;
        const char *id = !cells->keys ? NULL : cells->keys[rows[i]] ? cells->keys[rows[i]] : "";
        if (printer->by_site)
            print_for_site(printer, i, site, id);
        else if (printer->options->format == FORMAT_JSON)
            print_json(printer, i, id);
        else
            tabulate(printer, i, id);
    }
}

static void add_headings(Answerer *printer)
{
    const PredictOptions *options = printer->options;
    TextTable *table = &printer->table;
    text_table_add(table, "row");
    if (options->id)
        text_table_add(table, printer->rows.table.columns[printer->rows.table.key_column].name);
    text_table_add_all(table, printer->by_site      ? "site|class|probability"
                              : printer->multiclass ? "class|probability"
                                                    : "labels");
    for (int yes = 0; printer->by_site && options->probabilities && yes < 2; yes++)
        text_table_add(table, task_class_name(printer->scenario->tasks, yes));
    for (int task = 0; !printer->by_site && (!printer->multiclass || options->probabilities) &&
                       task < printer->scenario->task_count;
         task++)
        text_table_add(table, printer->scenario->tasks[task].name);
    if (options->explain)
        text_table_add_all(table, printer->resembles ? "rules|resembles" : "rules");
    table->columns = table->count;
}

static void answer_rows(Answerer *printer, Text *notices)
{
    const PredictOptions *options = printer->options;
    const PredictionMethod *method = printer->predictor.method;
    if (options->format == FORMAT_JSON)
        text_printf(printer->out,
                    "{\n \"format\": %d,\n \"version\": \"%s\",\n \"predictor\": \"%s\",\n "
                    "\"predictions\": [",
                    RESULTS_FORMAT, MXOF_VERSION, method->name);
    else
        add_headings(printer);
    for (int first = 0; first < printer->rows.encoded.count; first += BATCH_SIZE)
        answer_batch(printer, first);
    print_blank_rows(printer, printer->rows.table.next_place);
    if (printer->strangers && printer->site_column < 0)
        text_add_line(notices,
                      "%s has no column '%s', so each row got what the sites share, the mean of "
                      "their probabilities",
                      options->path, printer->scenario->data.tasks_by);
    else if (printer->strangers)
        text_add_line(
            notices,
            "%d row%s of no known site got what the sites share, the mean of their probabilities",
            printer->strangers, plural(printer->strangers));
    const double right = assessment_headline(&printer->score, printer->multiclass);
    if (options->score)
        text_add_line(notices, "%.1f%% of the %s are right on the %d labelled rows of %s",
                      100 * right, printer->multiclass ? "classes" : "labels", printer->score.rows,
                      options->path);
    if (options->format == FORMAT_JSON) {
        text_add(printer->out, "\n ]");
        if (options->score)
            text_printf(printer->out, ",\n \"score\": {\"rows\": %d, \"accuracy\": %s}",
                        printer->score.rows, numeral_exact((float)right).text);
        text_add(printer->out, "\n}\n");
    } else if (options->format == FORMAT_CSV) {
        text_table_finish_csv(&printer->table, printer->out);
    } else {
        text_table_finish(&printer->table, printer->out);
        if (options->names_method)
            text_add_line(notices, "these answers are by %s", method->phrase);
    }
}

bool prediction_print(Text *out, Text *notices, const Model *model, const PredictOptions *options,
                      MxofError *error)
{
    const Split *split = model->scenario->split;
    System *system = model->system;
    Encoding bits = {0};
    must(split || encoding_of_bits(&bits, system->pool.store.attributes, system->setup.names));
    Answerer *printer = must_alloc(1, sizeof *printer);
    printer->scenario = model->scenario;
    printer->options = options;
    printer->encoding = split ? &split->encoding : &bits;
    printer->multiclass = split && split->multiclass;
    printer->score.tasks = system->task_count;
    printer->out = out;
    TableSource source = {
        .path = options->path, .format = options->table_format, .key = options->id};
    if (!source.format.missing.words)
        source.format.missing = model->scenario->data.format.missing;
    const char *sites = model->scenario->data.tasks_by;
    printer->by_site = sites != NULL;
    const bool ok = (!sites || !options->explain ||
                     error_input(error, "--explain is not for a model of sites; see mxof rules")) &&
                    new_rows_read(&printer->rows, printer->encoding, source, notices, error) &&
                    (!options->id || column_find(&printer->rows.table, options->id, error) >= 0 ||
                     error_within(error, "%s", options->path)) &&
                    scoring_find_targets(printer->target_columns, model->scenario, &printer->rows,
                                         options->score, options->path, error);
    if (ok) {
        printer->site_column =
            sites ? scoring_find_column(&printer->rows, printer->encoding, sites) : -1;
        must(predictor_of_system(&printer->predictor, system, model->readout));
        printer->resembles = options->explain && reasons_neurons(&printer->predictor, 0);
        answer_rows(printer, notices);
    }
    for (int task = 0; task < system->task_count; task++)
        reasons_free(&printer->reasons[task]);
    predictor_free(&printer->predictor);
    new_rows_free(&printer->rows);
    free(printer);
    encoding_free(&bits);
    return ok;
}
