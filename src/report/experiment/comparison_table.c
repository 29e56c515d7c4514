/* A comparison for people, or as CSV. */
#include <math.h>
#include <string.h>

#include "report/experiment/benefit.h"
#include "report/experiment/comparison.h"
#include "report/experiment/help_report.h"
#include "report/experiment/mean_curves.h"
#include "report/experiment/trend.h"
#include "report/output/text_table.h"

static Numeral numeral_of(const json_t *trials)
{
    return numeral_trials(json_is_number(trials) ? json_number_value(trials) : (double)INFINITY);
}

static void add_row(TextTable *table, const json_t *row)
{
    const json_t *interval = json_object_get(row, "interval");
    const bool tested = json_object_get(row, "p") != NULL;
    const double p = json_number_at(row, "p_adjusted");
    text_table_add(table, tested ? "" : json_text_at(row, "task"));
    text_table_add(table, json_text_at(row, "label"));
    text_table_number(table, "%.0f/%.0f", json_number_at(row, "solved"),
                      json_number_at(row, "runs"));
    text_table_number(table, "%s", numeral_of(json_object_get(row, "median")).text);
    text_table_number_if(table, json_is_number(json_item(interval, 0)), "%s to %s",
                         numeral_of(json_item(interval, 0)).text,
                         numeral_of(json_item(interval, 1)).text);
    text_table_number(table, "%.3f",
                      json_number_at(row, json_object_get(row, "held_out") ? "held_out" : "area"));
    if (tested)
        text_table_number(table, p < 0.001 ? "<0.001" : "%.3f", p);
    else
        text_table_add(table, "");
    Text verdict = {0};
    text_printf(&verdict, "%s%s", json_text_at(row, "verdict"),
                strcmp(json_text_at(row, "tested"), "area") == 0 ? ", by area" : "");
    text_table_take(table, &verdict);
}

static void print_method(Text *out, const json_t *document, bool held_out)
{
    text_add(out, "The median is of the trials to solve, and an unsolved run counts as never.\n");
    text_add(out, held_out
                      ? "Each verdict is of accuracy on held-out rows, against '"
                      : "The area is the mean accuracy over the run. Each verdict is against '");
    text_add_defused(out, json_text_at(arm_of(document, 0), "label"));
    text_printf(out, "',\nby %s at 5%%, with Holm's correction of p.\n",
                held_out ? "a t-test that allows for shared rows," : "Wilcoxon's signed-rank test");
    if (json_object_get(document, "seeds_needed"))
        text_printf(out, "A verdict here takes at least %.0f seeds: give --runs %.0f or more.\n",
                    json_number_at(document, "seeds_needed"),
                    json_number_at(document, "seeds_needed"));
}

static void print_changes(Text *out, const json_t *document)
{
    const json_t *rows = json_object_get(document, "comparison");
    TextTable table = {.columns = 4};
    const char *last = "";
    for (int i = 0; i < json_count(rows); i++) {
        const json_t *row = json_item(rows, i);
        const json_t *change = json_object_get(row, "since_change");
        if (!change)
            continue;
        if (table.count == 0) {
            text_add(out, "\nSince each task's last change:\n\n");
            text_table_add(&table, "task");
            text_table_add(&table, json_text_at(document, "varied"));
            text_table_add_all(&table, "solved again|mistakes");
        }
        text_table_add(
            &table, strcmp(last, json_text_at(row, "task")) == 0 ? "" : json_text_at(row, "task"));
        last = json_text_at(row, "task");
        text_table_add(&table, json_text_at(row, "label"));
        text_table_number(&table, "%.0f/%.0f", json_number_at(change, "solved"),
                          json_number_at(change, "runs"));
        text_table_count(&table, lround(json_number_at(change, "mistakes")));
    }
    if (table.count)
        text_table_finish(&table, out);
}

void comparison_print_table(Text *out, const json_t *document)
{
    const json_t *rows = json_object_get(document, "comparison");
    const json_t *benefit = json_object_get(document, "benefit");
    const json_t *reference = arm_of(document, 0);
    summary_print_seeds(out, reference);
    text_printf(
        out, ", up to %s trials each\n",
        numeral_trials(json_number_at(json_object_get(reference, "settings"), "trials")).text);
    if (json_object_get(document, "help"))
        help_print(out, document);
    print_changes(out, document);
    text_add(out, "\n");
    const bool held_out = json_object_get(json_item(rows, 0), "held_out") != NULL;
    print_method(out, document, held_out);
    text_add(out, "\n");
    TextTable table = {.columns = 8};
    text_table_add(&table, "task");
    text_table_add(&table, json_text_at(document, "varied"));
    text_table_add_all(&table, held_out ? "solved|median|95% interval|held out|p|verdict"
                                        : "solved|median|95% interval|area|p|verdict");
    for (int i = 0; i < json_count(rows); i++)
        add_row(&table, json_item(rows, i));
    text_table_finish(&table, out);
    if (benefit)
        benefit_print(out, benefit, results_task_count(reference));
    trend_print(out, document);
    mean_curves_print(out, document);
}

static void add_cell(TextTable *table, const json_t *value)
{
    if (json_is_number(value))
        text_table_number(table, "%.10g", json_number_value(value));
    else
        text_table_add(table, json_is_string(value) ? json_string_value(value) : "");
}

void comparison_print_csv(Text *out, const json_t *document)
{
    static const char *const keys[] = {"task", "label",  "runs", "solved",     "median",
                                       "area", "tested", "p",    "p_adjusted", "verdict"};
    const json_t *rows = json_object_get(document, "comparison");
    TextTable table = {.columns = COUNT_OF(keys) + 2};
    for (int key = 0; key < COUNT_OF(keys); key++)
        text_table_add(&table, keys[key]);
    text_table_add_all(&table, "median_low|median_high");
    for (int i = 0; i < json_count(rows); i++) {
        for (int key = 0; key < COUNT_OF(keys); key++)
            add_cell(&table, json_object_get(json_item(rows, i), keys[key]));
        for (int end = 0; end < 2; end++)
            add_cell(&table, json_item(json_object_get(json_item(rows, i), "interval"), end));
    }
    text_table_finish_csv(&table, out);
}
