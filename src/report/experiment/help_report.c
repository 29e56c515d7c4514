#include "report/experiment/help_report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/statistics.h"
#include "report/experiment/results.h"
#include "report/experiment/significance.h"
#include "report/output/text_table.h"

enum { MOST_NAMED = 3 };

static const json_t *task_of(const json_t *run, int task)
{
    return json_item(json_object_get(run, "tasks"), task);
}

void help_watch(HelpWatch *watch, const System *system)
{
    for (int task = 0; task < system->task_count; task++) {
        const Score *score = &system->tasks[task]->score;
        const int answers = score->trials - score->total.counts[OUTCOME_SKIPPED];
        const double accuracy =
            results_curve_at(task_of(watch->alone, task), (score->trials - 1) / SCORE_WINDOW);
        watch->mistakes[task] += (answers - watch->answers[task]) * (1 - accuracy);
        watch->answers[task] = answers;
    }
    help_note(&watch->help, system, watch->mistakes);
}

void help_add_to_run(json_t *run, const json_t *document, const HelpWatch *watch,
                     const Setup *setup)
{
    json_t *rows = json_array();
    Arrows arrows = {0};
    for (int task = 0; task < setup->task_count; task++) {
        const double alone = results_mistakes(document, task_of(watch->alone, task));
        arrows.count = 0;
        help_share(&arrows, &watch->help, task,
                   alone - results_mistakes(document, task_of(run, task)));
        for (int i = 0; i < arrows.count; i++) {
            const int source = arrows.items[i].source;
            json_array_append_new(
                rows, json_pack("{ss? ss so}", "source",
                                source == NO_TASK ? NULL : setup_source_name(setup, source),
                                "target", setup_task_name(setup, task), "saved",
                                json_figure(arrows.items[i].saved / fmax(1, alone))));
        }
    }
    free(arrows.items);
    json_object_set_new(run, "help", rows);
}

static const json_t *last_arm(const json_t *comparison)
{
    return arm_of(comparison, arm_count(comparison) - 1);
}

static bool is_into(const json_t *row, const char *target)
{
    return strcmp(json_text_at(row, "target"), target) == 0;
}

typedef struct {
    const char *source, *target; /* the source is empty for nobody */
    double saved;
    int order;
} Credit;

typedef struct {
    Credit *items;
    int count, capacity;
} Credits;

/* A seed counts by its twin's mistakes, so the shares are of the mistakes of all seeds. */
static void add_up(Credits *sums, const json_t *comparison, int task)
{
    const json_t *arm = last_arm(comparison);
    const int first = sums->count;
    double total = 0;
    for (int run = 0; run < results_run_count(arm); run++) {
        const json_t *rows = results_of_run(arm, run, "help");
        const double alone = results_mistakes(arm, results_task(arm_of(comparison, 0), run, task));
        total += alone;
        for (int i = 0; i < json_count(rows); i++) {
            if (!is_into(json_item(rows, i), results_task_name(arm, task)))
                continue;
            const char *source = json_text_at(json_item(rows, i), "source");
            int at = first;
            while (at < sums->count && strcmp(sums->items[at].source, source) != 0)
                at++;
            must(RESERVE(sums->items, sums->capacity, at + 1));
            if (at == sums->count)
                sums->items[sums->count++] = (Credit){source, results_task_name(arm, task), 0, at};
            sums->items[at].saved += json_number_at(json_item(rows, i), "saved") * fmax(1, alone);
        }
    }
    for (int i = first; i < sums->count; i++)
        sums->items[i].saved /= fmax(1, total);
}

static int by_falling_size(const void *left, const void *right)
{
    const Credit *a = left;
    const Credit *b = right;
    const int order = compare_numbers(fabs(b->saved), fabs(a->saved));
    return order ? order : a->order - b->order;
}

json_t *help_rows(const json_t *comparison)
{
    const json_t *runs = results_runs(last_arm(comparison));
    for (int run = 0; run < json_count(runs); run++)
        if (!json_object_get(json_item(runs, run), "help"))
            return NULL;
    Credits sums = {0};
    for (int task = 0; task < results_task_count(last_arm(comparison)); task++)
        add_up(&sums, comparison, task);
    if (sums.count)
        qsort(sums.items, (size_t)sums.count, sizeof *sums.items, by_falling_size);
    json_t *rows = json_array();
    for (int i = 0; i < sums.count; i++)
        json_array_append_new(rows, json_pack("{ss? ss so}", "source",
                                              *sums.items[i].source ? sums.items[i].source : NULL,
                                              "target", sums.items[i].target, "saved",
                                              json_figure(sums.items[i].saved)));
    free(sums.items);
    return rows;
}

static void add_sources(TextTable *table, const json_t *rows, const char *target)
{
    Text text = {0};
    int named = 0;
    bool took = false;
    double rest = 0;
    for (int i = 0; i < json_count(rows); i++) {
        const json_t *row = json_item(rows, i);
        const double saved = 100 * json_number_at(row, "saved");
        if (!is_into(row, target))
            continue;
        took = true;
        if (named == MOST_NAMED || fabs(saved) < 0.5)
            rest += saved;
        else
            text_printf(&text, "%s%s %ld%%", named++ ? ", " : "",
                        *json_text_at(row, "source") ? json_text_at(row, "source") : "luck",
                        lround(saved));
    }
    if (named && lround(rest))
        text_printf(&text, ", others %ld%%", lround(rest));
    text_table_add(table, named ? text_string(&text) : took ? "nobody" : "nobody: it took nothing");
    text_free(&text);
}

/* The interval is that of a ratio of means, by the delta method. */
static void add_saving(TextTable *table, const json_t *comparison, int task)
{
    const json_t *arm = last_arm(comparison);
    const int runs = results_run_count(arm);
    double *helped = must_alloc(2 * (size_t)runs, sizeof *helped);
    double *twins = helped + runs;
    for (int run = 0; run < runs; run++) {
        helped[run] = results_mistakes(arm, results_task(arm, run, task));
        twins[run] = results_mistakes(arm, results_task(arm_of(comparison, 0), run, task));
    }
    const double own = sample_mean(helped, runs);
    const double alone = sample_mean(twins, runs);
    const double saved = (alone - own) / fmax(1, alone);
    for (int run = 0; run < runs; run++)
        helped[run] = saved + (twins[run] * (1 - saved) - helped[run]) / fmax(1, alone);
    const Interval interval = mean_interval(helped, runs);
    free(helped);
    text_table_add(table, results_task_name(arm, task));
    text_table_count(table, lround(own));
    text_table_count(table, lround(alone));
    text_table_number(table, "%ld%%", lround(100 * saved));
    text_table_number_if(table, !isnan(interval.low) && interval.low != interval.high,
                         "%ld%% to %ld%%", lround(100 * interval.low),
                         lround(100 * fmin(1, interval.high)));
}

void help_print(Text *out, const json_t *comparison)
{
    text_add(out, "\nWho helped whom: the mean mistakes of a run, and the share that was saved.\n"
                  "Less than 0 is harm, and an interval around 0 may be luck.\n\n");
    TextTable table = text_table_new("task|mistakes|alone|saved|95% interval|by");
    for (int task = 0; task < results_task_count(last_arm(comparison)); task++) {
        add_saving(&table, comparison, task);
        add_sources(&table, json_object_get(comparison, "help"),
                    results_task_name(last_arm(comparison), task));
    }
    text_table_finish(&table, out);
}
