#include "report/experiment/results.h"
#include "report/program/program.h"

#include <math.h>
#include <stdlib.h>

#include "base/must.h"
#include "base/number.h"
#include "learner/fragment/print.h"
#include "learner/multitask/extensions/plateau.h"
#include "report/experiment/site_figures.h"
#include "scenario/schema.h"

static json_t *json_of_field(const Field *field, const void *record)
{
    if (field->type == FIELD_BOOL)
        return json_boolean(*(const bool *)field_value(field, record));
    if (field->type == FIELD_INT)
        return json_integer(*(const int *)field_value(field, record));
    Text text = {0};
    double number;
    field_print(&text, field, record);
    json_t *value = field->type == FIELD_FLOAT && number_parse(text_string(&text), '.', &number)
                        ? json_real(number)
                        : json_string(text_string(&text));
    text_free(&text);
    return value;
}

static void set_field(json_t *object, const Field *table, const char *name, const void *record)
{
    json_object_set_new(object, name, json_of_field(field_named(table, name), record));
}

static json_t *json_of_parameters(Overrides overrides)
{
    json_t *object = json_object();
    for (const Field *field = parameter_fields; field->name; field++)
        if (field_set_has(overrides.given, parameter_fields, field))
            json_object_set_new(object, field->name, json_of_field(field, &overrides.values));
    return object;
}

static json_t *json_of_task(const Scenario *scenario, int task, const Parameters *common)
{
    const TaskSpec *spec = &scenario->tasks[task];
    json_t *object = json_object();
    set_field(object, task_fields, "name", spec);
    const bool on_data = spec->problem == PROBLEM_DATA;
    set_field(object, task_fields,
              on_data                            ? "target"
              : spec->fed                        ? "fed"
              : spec->output && !spec->formula   ? "output"
              : spec->problem == PROBLEM_FORMULA ? "formula"
                                                 : "problem",
              spec);
    set_field(object, task_fields, on_data ? "classes" : "bits", spec);
    set_field(object, task_fields, "noise", spec);
    set_field(object, task_fields, "starts_at", spec);
    if (spec->hints.count)
        json_object_set_new(object, "hints", json_array());
    for (int i = 0; i < spec->hints.count; i++)
        json_array_append_new(json_object_get(object, "hints"), json_string(spec->hints.words[i]));
    if (spec->output)
        set_field(object, task_fields, "output", spec);
    if (spec->examples)

        set_field(object, task_fields, "examples", spec);
    if (spec->silent)
        set_field(object, task_fields, "silent", spec);
    json_object_set_new(object, "learner",
                        json_string(learner_names[scenario_learner(scenario, task)]));
    json_object_set_new(
        object, "parameters",
        json_of_parameters(parameters_difference(scenario_parameters(scenario, task), common)));
    return object;
}

static json_t *json_of_event(const Scenario *scenario, const Event *event)
{
    static const char *const task_keys[] = {[EVENT_NOISE] = "task",
                                            [EVENT_RETIRE] = "retire",
                                            [EVENT_ADD] = "add",
                                            [EVENT_HINT] = "task",
                                            [EVENT_PROBLEM] = "task"};
    const EventEntry entry = {.event = *event, .hint = event->formula};
    json_t *object = json_pack("{si}", "at", event->at);
    if (event->kind == EVENT_TRANSFER)
        set_field(object, event_fields, "transfer", &entry);
    else
        json_object_set_new(object, task_keys[event->kind],
                            json_string(scenario->tasks[event->task].name));
    if (event->kind == EVENT_NOISE)
        set_field(object, event_fields, "noise", &entry);
    if (event->kind >= EVENT_HINT)
        set_field(object, event_fields,
                  event->kind == EVENT_HINT ? "hint"
                  : event->formula          ? "formula"
                                            : "problem",
                  &entry);
    return object;
}

static json_t *json_of_hash(uint64_t hash)
{
    return json_sprintf("%016llx", (unsigned long long)hash);
}

/* The hash stands for the files and for how their columns were read. */
static json_t *json_of_data(const Scenario *scenario)
{
    json_t *object = json_pack("{so}", "hash", json_of_hash(scenario->split->hash));
    set_field(object, data_fields, "holdout", &scenario->data);
    set_field(object, data_fields, "split_seed", &scenario->data);
    set_field(object, data_fields, "thresholds", &scenario->data);
    if (scenario->data.tasks_by)
        json_object_set_new(object, "positive",
                            json_string(task_class_name(scenario->tasks, true)));
    return object;
}

static void add_names(json_t *settings, const FormulaNames *names)
{
    json_t *inputs = json_array();
    json_t *parts = json_object();
    for (int i = 0; i < names->inputs.count; i++)
        json_array_append_new(inputs, json_string(names->inputs.words[i]));
    for (int i = 0; i < names->part_count; i++)
        json_object_set_new(parts, names->parts[i].name, json_string(names->parts[i].formula));
    json_object_set_new(settings, "inputs", inputs);
    json_object_set_new(settings, "parts", parts);
    if (names->group_count)
        json_object_set_new(settings, "groups", json_object());
    for (const InputGroup *group = names->groups; group < names->groups + names->group_count;
         group++)
        json_object_set_new(json_object_get(settings, "groups"), group->name,
                            json_string(group_is_number(group) ? "number"
                                        : group->columns       ? "board"
                                                               : "values"));
}

json_t *results_settings(const Scenario *scenario)
{
    const Parameters common = scenario_parameters(scenario, NO_TASK);
    json_t *parameters = json_of_parameters((Overrides){common, field_set_all()});
    json_t *tasks = json_array();
    json_t *events = json_array();
    for (int task = 0; task < scenario->task_count; task++)
        json_array_append_new(tasks, json_of_task(scenario, task, &common));
    for (int i = 0; i < scenario->event_count; i++)
        json_array_append_new(events, json_of_event(scenario, &scenario->events[i]));
    json_t *settings =
        json_pack("{si ss ss so so so}", "trials", scenario->trials, "transfer",
                  transfer_names[scenario->transfer], "recipe", recipe_names[scenario->recipe],
                  "parameters", parameters, "tasks", tasks, "events", events);
    if (scenario_shares_readout(scenario))
        json_object_set_new(settings, "readout", json_string(readout_names[READOUT_SHARED]));
    else
        json_object_del(parameters, "neurons");
    if (scenario->concepts || (scenario->concepts_given && scenario->transfer == TRANSFER_AUTO))
        set_field(settings, scenario_fields, "concepts", scenario);
    if (scenario->teacher_set)
        json_object_set_new(settings, "teachers",
                            json_of_hash(teacher_set_hash(scenario->teacher_set)));
    if (scenario->table)
        json_object_set_new(settings, "table", json_of_hash(truth_table_hash(scenario->table)));
    if (scenario->formula_names &&
        scenario->formula_names->inputs.count + scenario->formula_names->part_count)

        add_names(settings, scenario->formula_names);
    if (scenario->split)
        json_object_set_new(settings, "data", json_of_data(scenario));
    return settings;
}

json_t *results_new(const Scenario *scenario, bool until_solved)
{
    json_t *settings = results_settings(scenario);
    json_object_set_new(settings, "until_solved", json_boolean(until_solved));
    return json_pack("{si ss so s[]}", "format", RESULTS_FORMAT, "version", MXOF_VERSION,
                     "settings", settings, "runs");
}

static json_t *json_of_list(const System *system, int task)
{
    const SharedList *list = &system->pool.lists[task];
    json_t *entries = json_array();
    Notation notation = without_parts(setup_notation(&system->setup, task, &system->pool.store));
    notation.terse = true;
    Text formula = {0};
    for (int i = 0; i < list->count; i++) {
        text_clear(&formula);
        program_print_cf(&formula, &system->setup, &system->pool, notation,
                         list->entries[i].fragment);
        json_array_append_new(entries, json_pack("{ss so}", "cf", text_string(&formula), "fitness",
                                                 json_figure(list->entries[i].fitness)));
    }
    text_free(&formula);
    return entries;
}

static json_t *json_of_outcome(const System *system, int index)
{
    const Task *task = system->tasks[index];
    const Score *score = &task->score;
    json_t *curve = json_array();
    for (int i = 0; i < score_curve_length(score); i++)
        json_array_append_new(curve, json_figure(score->curve[i]));
    json_t *outcome =
        json_pack("{ss si so so so sI so so so}", "name", setup_task_name(&system->setup, index),
                  "trials", score->trials, "accuracy", json_figure(score_accuracy(score)),
                  "balanced_accuracy", json_figure(score_balanced(score)), "solved_at",
                  score->solved_at ? json_integer(score->solved_at) : json_null(), "transfers_in",
                  (json_int_t)task->inbox.received, "generality_rate",
                  json_figure(task->learner.generality_rate), "curve", curve, "observed_list",
                  json_of_list(system, index));
    json_object_update_new(outcome, json_pack("{si si}", "mistakes", score_mistakes(score),
                                              "mistakes_to_solve", score_mistakes_to_solve(score)));
    if (score->changed_at)
        json_object_set_new(
            outcome, "since_change",
            json_pack("{si si so}", "trials", score->trials - score->changed_at, "mistakes",
                      score_mistakes(score) - score->mistakes_before, "solved_at",
                      score->solved_in ? json_integer(score->solved_in) : json_null()));
    return outcome;
}

void results_add_classes(json_t *object, const Setup *setup, const Assessment *assessment)
{
    json_t *classes = json_array();
    json_t *confusion = json_array();
    for (int task = 0; task < assessment->tasks; task++) {
        json_array_append_new(
            classes, json_pack("{ss si so so so}", "name", setup_task_name(setup, task), "rows",
                               assessment->outcomes[task][1][0] + assessment->outcomes[task][1][1],
                               "accuracy", json_figure(assessment_task_accuracy(assessment, task)),
                               "precision", json_figure(assessment_precision(assessment, task)),
                               "recall", json_figure(assessment_recall(assessment, task))));
        json_t *row = json_array();
        for (int answer = 0; answer < assessment->tasks; answer++)
            json_array_append_new(row, json_integer(assessment_confused(assessment, task, answer)));
        json_array_append_new(confusion, row);
    }
    json_object_set_new(object, "classes", classes);
    if (setup->split->multiclass)
        json_object_set(object, "confusion", confusion);
    json_decref(confusion);
}

static json_t *json_of_assessment(const Predictor *predictor, bool held_out)
{
    Assessment assessment = {.confusion =
                                 must_alloc(1, confusion_bytes(predictor->setup->task_count))};
    must(assessment_make(&assessment, predictor, held_out, MAX_ROWS, NULL));
    json_t *object = json_pack("{si so so}", "rows", assessment.rows, "accuracy",
                               json_figure(assessment_accuracy(&assessment)), "hamming_loss",
                               json_figure(assessment_hamming_loss(&assessment)));
    results_add_classes(object, predictor->setup, &assessment);
    free(assessment.confusion);
    if (held_out && split_has_sites(predictor->setup->split)) {
        SiteAnswers answers = {0};
        site_answers_add(&answers, predictor, 0);
        site_figures_add(object, predictor->setup, &answers);
        free(answers.items);
    }

    return object;
}

void results_add_halves(json_t *object, double rules_alone, double without_rules)
{
    json_object_set_new(object, "rules_alone", json_figure(rules_alone));
    json_object_set_new(object, "without_rules", json_figure(without_rules));
}

/* Rules can learn any training rows by heart, so on data only held-out rows can show a solution. */
static void judge_rules(json_t *run, const Predictor *predictor)
{
    Assessment *halves = must_alloc(2, sizeof *halves);
    must(assessment_of_rules(&halves[0], predictor, MAX_ROWS));
    for (int task = 0; task < predictor->setup->task_count; task++)
        if (!assessment_shows_solved(&halves[0], task))
            json_object_set_new(json_item(json_object_get(run, "tasks"), task), "solved_at",
                                json_null());
    if (predictor->readout && halves[0].rows) {
        must(assessment_without_rules(&halves[1], predictor, predictor->copies, MAX_ROWS));
        results_add_halves(json_object_get(run, "held_out"), assessment_accuracy(&halves[0]),
                           assessment_accuracy(&halves[1]));
    }
    free(halves);
}

static double drawn_on(const void *readout, int source, int target)
{
    return readout_draws(readout, source, target);
}

static double agreement(const void *readout, int source, int target)
{
    return readout_agreement(readout, source, target);
}

static double evidence(const void *system, int source, int target)
{
    return system_evidence(system, source, target);
}

static double listed_relatedness(const void *context, int source, int target)
{
    const System *system = context;
    const bool listing = system->tasks[source]->learner.kind == LEARNER_XOF &&
                         system->tasks[target]->learner.kind == LEARNER_XOF;
    return listing ? system_relatedness(system, source, target) : (double)NAN;
}

static json_t *json_of_matrix(const void *context, int tasks,
                              double (*cell)(const void *, int, int))
{
    json_t *matrix = json_array();
    for (int source = 0; source < tasks; source++) {
        json_array_append_new(matrix, json_array());
        for (int target = 0; target < tasks; target++)
            json_array_append_new(json_item(matrix, source),
                                  json_figure(cell(context, source, target)));
    }
    return matrix;
}

json_t *results_of_system(const System *system, const Readout *readout)
{
    json_t *tasks = json_array();
    for (int task = 0; task < system->task_count; task++)
        json_array_append_new(tasks, json_of_outcome(system, task));
    json_t *run = json_pack("{sI so so}", "seed", (json_int_t)system->seed, "tasks", tasks, "relss",
                            json_of_matrix(system, system->task_count, listed_relatedness));
    if (!system->setup.split)
        json_object_set_new(run, "evidence", json_of_matrix(system, system->task_count, evidence));
    if (!system->setup.split)
        return run;
    Predictor predictor;
    must(predictor_of_system(&predictor, system, readout));
    json_object_update_new(
        run, json_pack("{sb ss so}", "still_improving", system_still_improving(system), "predictor",
                       predictor.method->name, "training", json_of_assessment(&predictor, false)));
    if (system->setup.split->test.count)
        json_object_set_new(run, "held_out", json_of_assessment(&predictor, true));
    judge_rules(run, &predictor);
    if (readout)
        json_object_set_new(run, "drawn_on", json_of_matrix(readout, system->task_count, drawn_on));
    if (readout && readout->agreement)
        json_object_set_new(run, "agreement",
                            json_of_matrix(readout, system->task_count, agreement));
    predictor_free(&predictor);
    return run;
}

bool results_are_on_data(const json_t *document)
{
    return results_setting(document, "data") != NULL;
}

const char *results_predictor_phrase(const json_t *document)
{
    return (results_setting(document, "readout") ? readout_method : vote_method).phrase;
}

int results_task_count(const json_t *document)
{
    return json_count(results_setting(document, "tasks"));
}

int results_curve_length(const json_t *document, int task)
{
    const double trials = json_number_at(json_object_get(document, "settings"), "trials") -
                          json_number_at(results_task_settings(document, task), "starts_at");
    return max_int(0, (int)trials / SCORE_WINDOW);
}

double results_curve_at(const json_t *task, int point)
{
    const json_t *value = json_item(json_object_get(task, "curve"), point);
    return value ? json_number_value(value) : json_number_at(task, "accuracy");
}

double results_area(const json_t *task, int points)
{
    const int measured = min_int(points, json_count(json_object_get(task, "curve")));
    double sum = (points - measured) * json_number_at(task, "accuracy");
    for (int point = 0; point < measured; point++)
        sum += results_curve_at(task, point);
    return points ? sum / points : json_number_at(task, "accuracy");
}

double results_mistakes(const json_t *document, const json_t *task)
{
    const bool cut = json_is_true(results_setting(document, "until_solved"));
    const json_t *count = json_object_get(task, cut ? "mistakes_to_solve" : "mistakes");
    return json_is_number(count) ? json_number_value(count) : (double)NAN;
}

double results_solved_at(const json_t *task)
{
    const json_t *trial = json_object_get(task, "solved_at");
    return json_is_number(trial) ? json_number_value(trial) : (double)INFINITY;
}
