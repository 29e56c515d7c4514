#include "report/experiment/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/statistics.h"
#include "report/experiment/site_figures.h"
#include "report/output/text_table.h"

enum { WIDEST_MATRIX = 12 };

Numeral numeral_trials(double trials)
{
    return fabs(trials) <= MAX_SEED ? numeral_grouped((int64_t)trials) : (Numeral){"never"};
}

static double seed_of(const json_t *document, int run)
{
    return json_number_at(json_item(results_runs(document), run), "seed");
}

void summary_print_csv(Text *out, const json_t *document)
{
    TextTable table =
        text_table_new("seed|task|trials|accuracy|balanced_accuracy|solved_at|transfers_in");
    for (int run = 0; run < results_run_count(document); run++) {
        for (int i = 0; i < results_task_count(document); i++) {
            const json_t *task = results_task(document, run, i);
            text_table_number(&table, "%.0f", seed_of(document, run));
            text_table_add(&table, json_text_at(task, "name"));
            text_table_number(&table, "%.0f", json_number_at(task, "trials"));
            text_table_number(&table, "%g", json_number_at(task, "accuracy"));
            text_table_number(&table, "%g", json_number_at(task, "balanced_accuracy"));
            text_table_number_if(&table, isfinite(results_solved_at(task)), "%.0f",
                                 results_solved_at(task));
            text_table_number(&table, "%.0f", json_number_at(task, "transfers_in"));
        }
    }
    text_table_finish_csv(&table, out);
}

static void add_share(TextTable *table, const json_t *object, const char *key, bool measured)
{
    text_table_number_if(table, measured, "%.1f%%", 100 * json_number_at(object, key));
}

/* On data, the fittest CF is often one that fits noise. `rules` ranks the columns instead. */
static void print_one_run(Text *out, const json_t *document)
{
    const bool with_cf = !results_are_on_data(document);
    TextTable table = text_table_new("task|trials|accuracy|balanced|solved at|transfers in");
    if (with_cf) {
        text_table_add_column(&table, "mistakes");
        text_table_add_column(&table, "best CF");
    }
    for (int i = 0; i < results_task_count(document); i++) {
        const json_t *task = results_task(document, 0, i);
        text_table_add(&table, json_text_at(task, "name"));
        text_table_number(&table, "%s", numeral_trials(json_number_at(task, "trials")).text);
        add_share(&table, task, "accuracy", json_number_at(task, "trials") > 0);
        add_share(&table, task, "balanced_accuracy", json_number_at(task, "trials") > 0);
        text_table_number(&table, "%s", numeral_trials(results_solved_at(task)).text);
        text_table_number(&table, "%s", numeral_trials(json_number_at(task, "transfers_in")).text);
        if (!with_cf)
            continue;
        const json_t *mistakes = json_object_get(task, "mistakes");
        text_table_number_if(&table, mistakes != NULL, "%s",
                             numeral_grouped(json_integer_value(mistakes)).text);
        text_table_add(&table,
                       json_text_at(json_item(json_object_get(task, "observed_list"), 0), "cf"));
    }
    text_table_finish(&table, out);
}

static void print_many_runs(Text *out, const json_t *document, int runs)
{
    double *trials = must_alloc((size_t)runs, sizeof *trials);
    TextTable table =
        text_table_new("task|solved|median at|soonest|latest|mean accuracy|mean transfers in");
    for (int i = 0; i < results_task_count(document); i++) {
        int solved = 0;
        double accuracy = 0;
        double transfers = 0;
        for (int run = 0; run < runs; run++) {
            const json_t *task = results_task(document, run, i);
            trials[run] = results_solved_at(task);
            solved += isfinite(trials[run]) != 0;
            accuracy += json_number_at(task, "accuracy");
            transfers += json_number_at(task, "transfers_in");
        }
        sample_sort(trials, runs);
        text_table_add(&table, json_text_at(results_task(document, 0, i), "name"));
        text_table_number(&table, "%d/%d", solved, runs);
        text_table_number(&table, "%s", numeral_trials(sample_median(trials, runs)).text);
        text_table_number(&table, "%s", numeral_trials(trials[0]).text);
        text_table_number(&table, "%s", numeral_trials(trials[runs - 1]).text);
        text_table_number(&table, "%.1f%%", 100 * accuracy / runs);
        text_table_number(&table, "%s", numeral_trials(round(transfers / runs)).text);
    }
    text_table_finish(&table, out);
    free(trials);
}

static const char *learner_of(const json_t *document, int task)
{
    return json_text_at(results_task_settings(document, task), "learner");
}

static bool has_list(const json_t *document, int task)
{
    return strcmp(learner_of(document, task), learner_names[LEARNER_XOF]) == 0;
}

static int listing_tasks(const json_t *document)
{
    int count = 0;
    for (int task = 0; task < results_task_count(document); task++)
        count += has_list(document, task);
    return count;
}

static bool any_task_trades(const json_t *document)
{
    for (int task = 0; task < results_task_count(document); task++)
        if (strcmp(learner_of(document, task), learner_names[LEARNER_XCS]) != 0)
            return true;
    return false;
}

/* The runs' mean of a matrix by source and target. */
static void print_matrix(Text *out, const json_t *document, const char *key, bool with_diagonal)
{
    const int tasks = results_task_count(document);
    const int runs = results_run_count(document);
    TextTable table = text_table_new("");
    for (int i = 0; i < tasks; i++)
        text_table_add_column(&table, results_task_name(document, i));
    for (int source = 0; source < tasks; source++) {
        text_table_add(&table, json_text_at(results_task(document, 0, source), "name"));
        for (int target = 0; target < tasks; target++) {
            double sum = 0;
            for (int run = 0; run < runs; run++) {
                const json_t *matrix = results_of_run(document, run, key);
                const json_t *cell = json_item(json_item(matrix, source), target);
                sum += json_is_number(cell) ? json_number_value(cell) : (double)NAN;
            }
            text_table_number_if(&table, !isnan(sum) && (source != target || with_diagonal), "%.2f",
                                 sum / runs);
        }
    }
    text_table_finish(&table, out);
}

static void print_relatedness(Text *out, const json_t *document, int runs)
{
    if (listing_tasks(document) < 2)
        return;
    /* Among sites RelSS is high for any two, and would hide the groups. */
    const bool sites = results_of_run(document, 0, "agreement") != NULL;
    if (results_task_count(document) > WIDEST_MATRIX) {
        text_printf(out, "\nFor %s among this many tasks, use --format json.\n",
                    sites ? "agreement" : "RelSS");
        return;
    }
    if (sites) {
        text_add(out, "\nAgreement: the correlation of what two sites learn alone.\n");
        print_matrix(out, document, "agreement", false);
        return;
    }
    text_printf(out, "\n%sRelSS at the end, from row to column:\n", runs > 1 ? "Mean " : "");
    print_matrix(out, document, "relss", false);
    if (!results_of_run(document, 0, "drawn_on"))
        return;
    text_add(out, "\nIn the read-out, the share that each column draws on each row's rules:\n");
    print_matrix(out, document, "drawn_on", true);
}

void summary_print_classes(Text *out, const json_t *object)
{
    static const char *const shares[] = {"precision", "recall"};
    const json_t *classes = json_object_get(object, "classes");
    const json_t *confusion = json_object_get(object, "confusion");
    const int answers = json_count(confusion) <= WIDEST_MATRIX ? json_count(confusion) : 0;
    TextTable table = text_table_new("class|rows|precision|recall");
    for (int i = 0; i < answers; i++)
        text_table_add_column(&table, json_text_at(json_item(classes, i), "name"));
    for (int i = 0; i < json_count(classes); i++) {
        const json_t *class = json_item(classes, i);
        text_table_add(&table, json_text_at(class, "name"));
        text_table_number(&table, "%s", numeral_trials(json_number_at(class, "rows")).text);
        for (int j = 0; j < COUNT_OF(shares); j++)
            add_share(&table, class, shares[j], json_is_number(json_object_get(class, shares[j])));
        for (int j = 0; j < answers; j++)
            text_table_number(&table, "%.0f",
                              json_number_value(json_item(json_item(confusion, i), j)));
    }
    text_add(out, answers ? "\nOn the right, the answers that each class's rows got:\n" : "\n");
    text_table_finish(&table, out);
}

static double commonest_share(const json_t *assessment)
{
    const json_t *classes = json_object_get(assessment, "classes");
    double most = 0;
    for (int i = 0; i < json_count(classes); i++)
        most = fmax(most, json_number_at(json_item(classes, i), "rows"));
    return most / fmax(1, json_number_at(assessment, "rows"));
}

static double mean_at(const json_t *document, const char *part, const char *key)
{
    const json_t *runs = results_runs(document);
    double sum = 0;
    for (int run = 0; run < json_count(runs); run++)
        sum += json_number_at(json_object_get(json_item(runs, run), part), key);
    return sum / json_count(runs);
}

static void print_assessment(Text *out, const json_t *document, const char *key, const char *name)
{
    const json_t *first = results_of_run(document, 0, key);
    if (!first)
        return;
    const bool multiclass = json_object_get(first, "confusion") != NULL;
    const double mean = mean_at(document, key, "accuracy");
    text_printf(out, "%s %s rows: ", numeral_trials(json_number_at(first, "rows")).text, name);
    if (multiclass)
        text_printf(out, "%.1f%% right; the commonest class has %.1f%%\n", 100 * mean,
                    100 * commonest_share(first));
    else
        text_printf(out, "Hamming loss %.3f; all labels right in %.1f%%\n",
                    mean_at(document, key, "hamming_loss"), 100 * mean);
    if (json_object_get(first, "rules_alone"))
        text_printf(out, "  by the bred rules alone %.1f%%; by the read-out without them %.1f%%\n",
                    100 * mean_at(document, key, "rules_alone"),
                    100 * mean_at(document, key, "without_rules"));
}

void summary_print_seeds(Text *out, const json_t *document)
{
    const int runs = results_run_count(document);
    if (runs == 1)
        text_printf(out, "Seed %.0f", seed_of(document, 0));
    else
        text_printf(out, "%d seeds from %.0f to %.0f", runs, seed_of(document, 0),
                    seed_of(document, runs - 1));
}

void summary_print_table(Text *out, const json_t *document)
{
    const json_t *settings = json_object_get(document, "settings");
    const int runs = results_run_count(document);
    summary_print_seeds(out, document);
    if (any_task_trades(document)) {
        text_add(out, ", transfer ");
        text_add_defused(out, json_text_at(settings, "transfer"));
    }
    text_add(out, listing_tasks(document) ? ", recipe " : ", learner ");
    text_add_defused(out, listing_tasks(document) ? json_text_at(settings, "recipe")
                                                  : learner_of(document, 0));
    text_add(out, results_are_on_data(document)
                      ? "\nThis table is of each task's own rules, on training "
                        "rows. A task is solved only if\nthey get held-out rows right too. For the "
                        "columns that matter, see mxof rules.\n\n"
                      : "\n\n");
    if (runs == 1)
        print_one_run(out, document);
    else
        print_many_runs(out, document, runs);
    print_relatedness(out, document, runs);
    const json_t *first = json_item(results_runs(document), 0);
    if (json_object_get(first, "training"))
        text_printf(out, "\nBy %s:\n", results_predictor_phrase(document));
    print_assessment(out, document, "training", "training");
    print_assessment(out, document, "held_out", "held-out");
    if (runs == 1 && json_object_get(json_object_get(first, "held_out"), "sites"))
        site_figures_print(out, json_object_get(first, "held_out"), settings);
    else if (runs == 1 && json_object_get(first, "held_out"))

        summary_print_classes(out, json_object_get(first, "held_out"));
}
