#include "report/experiment/cross_validation.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/statistics.h"
#include "learner/multitask/extensions/plateau.h"
#include "report/experiment/metrics.h"
#include "report/experiment/site_figures.h"
#include "report/output/text_table.h"
#include "report/predict/assessment.h"
#include "scenario/load.h"
#include "tables/dataset/folds.h"

typedef struct {
    double right, rows, wrong_labels, labels;
    double rules_alone, without_rules; /* rows right; the first is NaN if no rules were bred */
} FoldScore;

typedef struct {
    const Plan *plan;
    int folds;
    FoldScore *tallies; /* by repeat, then fold */
    pthread_mutex_t lock;
    Assessment total;
    int improving;       /* folds that still were */
    Forecasts forecasts; /* by repeat, then row of the table; its folds count from 1 through all
                            repeats */
    SiteAnswers *sites;  /* by repeat, then fold */

} Validation;

/* Returns the number of groups or rows that were assigned. */
static int assign_folds(const Plan *plan, int folds, int repeat, int *fold_of_row)
{
    const int units =
        folds_assign(plan->scenario->dataset, folds,
                     random_stream(plan->first_seed + repeat, "", "folds"), fold_of_row);
    must(units >= 0);
    return units;
}

/* `folds` comes to hold the table's row for each held-out row. */
static Split *split_of_fold(const Validation *validation, int index, int *folds, MxofError *error)
{
    const Scenario *scenario = validation->plan->scenario;
    const Dataset *dataset = scenario->dataset;
    bool *testing = must_alloc((size_t)dataset->table.rows, sizeof *testing);
    assign_folds(validation->plan, validation->folds, index / validation->folds, folds);
    for (int row = 0, count = 0; row < dataset->table.rows; row++) {
        testing[row] = folds[row] == index % validation->folds;
        if (testing[row])
            folds[count++] = row;
    }
    Split *split = scenario_split_at(scenario, testing, error);
    free(testing);
    return split;
}

static void forecast_batch(Validation *validation, int index, const Predictor *predictor,
                           const int *table_rows, int first, Assessment *assessment)
{
    const EncodedRows *test = &predictor->setup->split->test;
    const Forecasts *forecasts = &validation->forecasts;
    int rows[BATCH_SIZE];
    Prediction prediction;
    const int count = encoded_batch(test, first, rows);
    must(predictor_ask(
        predictor, NO_TASK,
        (Instances){test, rows, count, NULL, validation->plan->scenario->dataset->by_site},
        &prediction));
    for (int i = 0; i < count; i++) {
        const size_t place = (size_t)(index / validation->folds) *
                                 (size_t)validation->plan->scenario->dataset->table.rows +
                             (size_t)table_rows[first + i];
        assessment_record(assessment, encoded_labels(test, first + i), &prediction, i);
        if (place >= (size_t)forecasts->rows)
            continue;
        forecasts->folds[place] = 1 + index;
        for (int task = 0; task < test->tasks; task++) {
            forecasts->chances[place * (size_t)test->tasks + (size_t)task] =
                prediction.chances[task][i];
            forecasts->labels[place * (size_t)test->tasks + (size_t)task] =
                encoded_labels(test, first + i)[task];
        }
    }
}

static void assess_halves(FoldScore *tally, const Predictor *predictor, bool bred)
{
    Assessment *halves = must_alloc(2, sizeof *halves);
    must((!bred || assessment_of_rules(&halves[0], predictor, MAX_ROWS)) &&
         assessment_without_rules(&halves[1], predictor, predictor->copies, MAX_ROWS));
    tally->rules_alone = bred ? halves[0].right : (double)NAN;
    tally->without_rules = halves[1].right;
    free(halves);
}

static void assess_fold(Validation *validation, int index, const System *system,
                        const Readout *readout, const int *table_rows)
{
    Assessment assessment = {.confusion = must_alloc(1, confusion_bytes(system->task_count))};
    Predictor predictor;
    must(predictor_of_system(&predictor, system, readout));
    const EncodedRows *test = &system->setup.split->test;
    assessment.tasks = test->tasks;
    for (int first = 0; first < test->count; first += BATCH_SIZE)
        forecast_batch(validation, index, &predictor, table_rows, first, &assessment);
    if (split_has_sites(system->setup.split))
        site_answers_add(&validation->sites[index], &predictor, index);
    const double wrong = assessment_labels(&assessment, false);
    validation->tallies[index] =
        (FoldScore){.right = assessment.right,
                    .rows = assessment.rows,
                    .wrong_labels = wrong,
                    .labels = wrong + assessment_labels(&assessment, true)};
    const bool bred = plan_finished(validation->plan, system);
    if (readout)
        assess_halves(&validation->tallies[index], &predictor, bred);
    predictor_free(&predictor);
    pthread_mutex_lock(&validation->lock);
    assessment_add(&validation->total, &assessment);
    free(assessment.confusion);
    validation->improving += bred && system_still_improving(system);
    pthread_mutex_unlock(&validation->lock);
}

/* Sites mostly have their answers from neurons alone. If a short start finds no rule that describes
 * a site better, more trials and their transfers would change no answer. */
static bool learn_fold(const Plan *plan, System *system, Readout **readout, MxofError *error)
{
    enum { START_SHARE = 10 };
    const ReadoutPlan fitting = predictor_readout_plan(&system->setup, plan->scenario->trials);
    if (system->setup.shared_readout && readout_plan_pools_sites(&fitting)) {
        int start = plan->scenario->trials / START_SHARE;
        for (int task = 0; task < system->task_count; task++)
            start = system->setup.tasks[task].starts_at ? plan->scenario->trials : start;
        while (system->trial <= start && !plan_finished(plan, system) &&
               !monitor_stopped(plan->monitor))
            if (!plan_step(plan, system, error))
                return false;
        must(monitor_stopped(plan->monitor) || predictor_fit_readout(readout, system));
        if (*readout && readout_ignores_rules(*readout)) {
            monitor_advance(plan->monitor, plan->scenario->trials - system->trial);
            return true;
        }
    }
    if (!plan_advance(plan, system, error))
        return false;
    must(monitor_stopped(plan->monitor) || predictor_fit_readout(readout, system));
    return true;
}

static bool run_fold(void *context, int index, Workers *workers, MxofError *error)
{
    Validation *validation = context;
    const Plan *plan = validation->plan;
    if (monitor_stopped(plan->monitor))
        return true;
    int *table_rows = must_alloc((size_t)plan->scenario->dataset->table.rows, sizeof *table_rows);
    Split *split = split_of_fold(validation, index, table_rows, error);
    if (!split) {
        free(table_rows);
        return false;
    }
    Setup setup = scenario_setup(plan->scenario);
    setup_use_split(&setup, split);
    const uint64_t seed = hash_add((uint64_t)(plan->first_seed + index / validation->folds),
                                   (uint64_t)(index % validation->folds));
    System *system = system_new(&setup, (int64_t)(seed >> 16), error);
    if (system)
        system->workers = workers;
    Readout *readout = NULL;
    const bool ok = system && learn_fold(plan, system, &readout, error);
    if (ok && !monitor_stopped(plan->monitor))
        assess_fold(validation, index, system, readout, table_rows);
    readout_free(readout);
    free(table_rows);
    system_free(system);
    split_free(split);
    return ok;
}

/* The mean is over all answers. The deviation is among repeats, or among folds if there is one. */
static json_t *json_of_measure(const Validation *validation, bool hamming)
{
    const int pieces = validation->plan->runs * validation->folds;
    const int span = validation->plan->runs > 1 ? validation->folds : 1;
    double *values = must_alloc((size_t)pieces, sizeof *values);
    json_t *list = json_array();
    for (int first = 0; first < pieces; first += span) {
        double part = 0;
        double whole = 0;
        for (const FoldScore *tally = validation->tallies + first;
             tally < validation->tallies + first + span; tally++) {
            part += hamming ? tally->wrong_labels : tally->right;
            whole += hamming ? tally->labels : tally->rows;
        }
        values[first / span] = part / whole;
        json_array_append_new(list, json_figure(part / whole));
    }
    const double mean =
        (hamming ? assessment_hamming_loss : assessment_accuracy)(&validation->total);
    json_t *measure =
        json_pack("{so so so}", "mean", json_figure(mean), "sd",
                  json_figure(sample_deviation(values, pieces / span)), "values", list);
    free(values);
    return measure;
}

static void add_halves(json_t *document, const Validation *validation)
{
    double rules_alone = 0;
    double without_rules = 0;
    for (int i = 0; i < validation->plan->runs * validation->folds; i++) {
        rules_alone += validation->tallies[i].rules_alone;
        without_rules += validation->tallies[i].without_rules;
    }
    results_add_halves(document, rules_alone / validation->total.rows,
                       without_rules / validation->total.rows);
}

static void add_sites(json_t *document, const Validation *validation, const Setup *setup)
{
    SiteAnswers all = {0};
    for (const SiteAnswers *fold = validation->sites;
         fold < validation->sites + validation->plan->runs * validation->folds; fold++) {
        must(RESERVE(all.items, all.capacity, all.count + fold->count + 1));
        for (int i = 0; i < fold->count; i++)
            all.items[all.count++] = fold->items[i];
    }
    json_object_set_new(document, "held_out", json_object());
    site_figures_add(json_object_get(document, "held_out"), setup, &all);
    free(all.items);
}

static json_t *json_of_validation(const Validation *validation)
{
    const Plan *plan = validation->plan;
    json_t *document = results_new(plan->scenario, plan->until_solved);
    json_t *figures = json_pack(
        "{sI si si ss so so}", "seed", (json_int_t)plan->first_seed, "folds", validation->folds,
        "repeats", plan->runs, "sd_among", plan->runs > 1 ? "repeats" : "folds", "accuracy",
        json_of_measure(validation, false), "hamming_loss", json_of_measure(validation, true));
    json_object_del(document, "runs");
    json_object_update(document, figures);
    json_decref(figures);
    json_object_set_new(document, "still_improving",
                        json_boolean(2 * validation->improving >= plan->runs * validation->folds));
    const Setup setup = scenario_setup(plan->scenario);
    json_object_set_new(document, "predictor",
                        json_string((setup.shared_readout ? readout_method : vote_method).name));
    if (setup.shared_readout)
        add_halves(document, validation);
    results_add_classes(document, &setup, &validation->total);
    metrics_add(document, &validation->forecasts);
    if (split_has_sites(setup.split))
        add_sites(document, validation, &setup);
    return document;
}

/* Of as many repeats as fit in the limit. */
static void make_forecasts(Validation *validation)
{
    enum { MOST_FORECASTS = 20000000 };
    const Dataset *dataset = validation->plan->scenario->dataset;
    const int rows =
        dataset->table.rows *
        clamp_int(MOST_FORECASTS / dataset->tasks / dataset->table.rows, 1, validation->plan->runs);
    const size_t cells = (size_t)rows * (size_t)dataset->tasks;
    validation->forecasts = (Forecasts){rows,
                                        dataset->tasks,
                                        dataset->multiclass,
                                        must_alloc(cells, sizeof(float)),
                                        must_alloc(cells, sizeof(int8_t)),
                                        must_alloc((size_t)rows, sizeof(int))};
    memset(validation->forecasts.labels, NO_LABEL, cells);
}

static void add_site_forecast(TextTable *table, const Scenario *scenario,
                              const Forecasts *forecasts, size_t first)
{
    int site = 0;
    while (site < forecasts->tasks - 1 && forecasts->labels[first + (size_t)site] == NO_LABEL)
        site++;
    text_table_add(table, scenario->tasks[site].name);
    text_table_add(table, task_class_name(&scenario->tasks[site],
                                          forecasts->labels[first + (size_t)site] == 1));
    text_table_number(table, "%.4f", (double)forecasts->chances[first + (size_t)site]);
    text_table_add(table, task_class_name(&scenario->tasks[site], true));
}

static void print_forecasts(Text *out, const Validation *validation)
{
    const Scenario *scenario = validation->plan->scenario;
    const Forecasts *forecasts = &validation->forecasts;
    const int rows = scenario->dataset->table.rows;
    const bool by_site = scenario->data.tasks_by != NULL;
    TextTable table = text_table_new(by_site ? "repeat|fold|row|site|truth|probability|positive"
                                             : "repeat|fold|row|truth");
    for (int task = 0; !by_site && task < forecasts->tasks; task++)
        text_table_add_column(&table, scenario->tasks[task].name);
    for (size_t place = 0; place < (size_t)forecasts->rows; place++) {
        const size_t first = place * (size_t)forecasts->tasks;
        if (!forecasts->folds[place])
            continue;
        text_table_number(&table, "%d", (int)place / rows + 1);
        text_table_number(&table, "%d", (forecasts->folds[place] - 1) % validation->folds + 1);
        text_table_number(&table, "%d", scenario->dataset->table.places[place % (size_t)rows] + 1);
        if (by_site) {
            add_site_forecast(&table, scenario, forecasts, first);
            continue;
        }
        Text truth = {0};
        for (int task = 0; task < forecasts->tasks; task++)
            if (forecasts->labels[first + (size_t)task] == 1)
                text_printf(&truth, "%s%s", truth.length ? "; " : "", scenario->tasks[task].name);
        text_table_take(&table, &truth);
        for (int task = 0; task < forecasts->tasks; task++)
            text_table_number(&table, "%.4f", (double)forecasts->chances[first + (size_t)task]);
    }
    text_table_finish_csv(&table, out);
}

json_t *cross_validate(const Plan *plan, int folds, Text *predictions, MxofError *error)
{
    int *assigned = must_alloc((size_t)plan->scenario->dataset->table.rows, sizeof *assigned);
    const int units = assign_folds(plan, folds, 0, assigned);
    free(assigned);
    if (units < folds) {
        error_input(error, "%d folds need as many labelled %s, but there are %d", folds,
                    plan->scenario->dataset->group_column >= 0 ? "groups" : "rows that differ",
                    units);
        return NULL;
    }
    const int pieces = plan->runs * folds;
    Validation validation = {.plan = plan,
                             .folds = folds,
                             .total.confusion =
                                 must_alloc(1, confusion_bytes(plan->scenario->task_count)),
                             .tallies = must_alloc((size_t)pieces, sizeof(FoldScore)),
                             .sites = must_alloc((size_t)pieces, sizeof(SiteAnswers))};
    make_forecasts(&validation);
    pthread_mutex_init(&validation.lock, NULL);
    monitor_expect(plan->monitor, (int64_t)pieces * plan->scenario->trials);
    json_t *document = run_pieces(pieces, plan->jobs, run_fold, &validation, error)
                           ? json_of_validation(&validation)
                           : NULL;
    pthread_mutex_destroy(&validation.lock);
    if (document && predictions)
        print_forecasts(predictions, &validation);
    for (int i = 0; i < pieces; i++)
        free(validation.sites[i].items);
    free(validation.sites);
    free(validation.tallies);
    free(validation.total.confusion);
    free(validation.forecasts.chances);
    free(validation.forecasts.labels);
    free(validation.forecasts.folds);
    return document;
}

static void print_csv(Text *out, const json_t *document)
{
    static const char *const keys[] = {"rows", "accuracy", "precision", "recall"};
    const json_t *classes = json_object_get(document, "classes");
    TextTable table = text_table_new("class|rows|accuracy|precision|recall|hamming_loss");
    for (int i = 0; i < json_count(classes); i++) {
        text_table_add(&table, json_text_at(json_item(classes, i), "name"));
        for (int key = 0; key < COUNT_OF(keys); key++) {
            const json_t *value = json_object_get(json_item(classes, i), keys[key]);
            text_table_number_if(&table, json_is_number(value), "%g", json_number_value(value));
        }
        text_table_add(&table, "");
    }
    text_table_add_all(&table, "(all)|");
    text_table_number(&table, "%g", json_number_at(json_object_get(document, "accuracy"), "mean"));
    text_table_add_all(&table, "|");
    text_table_number(&table, "%g",
                      json_number_at(json_object_get(document, "hamming_loss"), "mean"));
    text_table_finish_csv(&table, out);
}

void cross_validation_print(Text *out, const json_t *document, Format format)
{
    if (format == FORMAT_JSON)
        json_print(out, document);
    if (format == FORMAT_CSV)
        print_csv(out, document);
    if (format != FORMAT_TABLE)
        return;
    const json_t *accuracy = json_object_get(document, "accuracy");
    const json_t *loss = json_object_get(document, "hamming_loss");
    const int repeats = (int)json_number_at(document, "repeats");
    const bool multiclass = json_object_get(document, "confusion") != NULL;
    text_printf(out,
                "%.0f folds, %d repeat%s from seed %.0f; deviations are among %s\nEvery figure is "
                "from held-out rows, by %s.\n\n",
                json_number_at(document, "folds"), repeats, plural(repeats),
                json_number_at(document, "seed"), json_text_at(document, "sd_among"),
                results_predictor_phrase(document));
    text_printf(out, "%s %.2f%% (sd %.2f)\n", multiclass ? "Accuracy" : "All labels right",
                100 * json_number_at(accuracy, "mean"), 100 * json_number_at(accuracy, "sd"));
    if (json_is_number(json_object_get(document, "rules_alone")))
        text_printf(out, "  by the bred rules alone %.2f%%; by the read-out without them %.2f%%\n",
                    100 * json_number_at(document, "rules_alone"),
                    100 * json_number_at(document, "without_rules"));
    else if (json_object_get(document, "rules_alone"))
        text_printf(
            out, "  without any rule %.2f%%; breeding was cut short where no site needed rules\n",
            100 * json_number_at(document, "without_rules"));
    if (!multiclass)
        text_printf(out, "Hamming loss %.4f (sd %.4f)\n", json_number_at(loss, "mean"),
                    json_number_at(loss, "sd"));
    metrics_print(out, document);
    if (json_object_get(document, "held_out"))
        site_figures_print(out, json_object_get(document, "held_out"),
                           json_object_get(document, "settings"));
    else
        summary_print_classes(out, document);
}
