/* Printing the lists of `rules`. */
#include <stdio.h>
#include <string.h>

#include "report/explain/importance.h"
#include "report/explain/rule_list.h"
#include "report/explain/site_effects.h"
#include "report/output/text_table.h"

static void tabulate_rule(TextTable *table, const char *name, const json_t *rule, bool csv)
{
    text_table_add(table, name);
    text_table_number(table, csv ? "%g" : "%.0f%%",
                      (csv ? 1 : 100) * json_number_at(rule, "covers"));
    text_table_number(table, csv ? "%g" : "%.0f%%",
                      (csv ? 1 : 100) * json_number_at(rule, "precision"));
    text_table_add(table, json_text_at(rule, "if"));
}

/* Adds the rule that has that place in a list for all tasks, if there is one. */
static bool tabulate_place(TextTable *table, const json_t *tasks, int order, bool csv)
{
    for (int task = 0; task < json_count(tasks); task++) {
        const json_t *rules = json_object_get(json_item(tasks, task), "rules");
        for (int i = 0; i < json_count(rules); i++) {
            if (json_integer_value(json_object_get(json_item(rules, i), "order")) != order)
                continue;
            tabulate_rule(table, json_text_at(json_item(tasks, task), "name"), json_item(rules, i),
                          csv);
            return true;
        }
    }
    return false;
}

static void tabulate_task(TextTable *table, const json_t *task, bool csv)
{
    const json_t *rules = json_object_get(task, "rules");
    for (int i = 0; i < json_count(rules); i++)
        tabulate_rule(table, i == 0 || csv ? json_text_at(task, "name") : "", json_item(rules, i),
                      csv);
    if (csv)
        return;
    Text otherwise = {0};
    if (json_count(rules))
        text_printf(&otherwise, "otherwise not; this list is %.1f%% right%s",
                    100 * json_number_at(task, "accuracy"),
                    json_is_true(json_object_get(task, "noisy")) ? " on its noisy labels" : "");
    else
        text_add(&otherwise, json_is_true(json_object_get(task, "otherwise"))
                                 ? "always, since no rule helps"
                                 : "never, since no rule helps");
    text_table_add(table, json_count(rules) ? "" : json_text_at(task, "name"));
    text_table_add_all(table, "|");
    text_table_take(table, &otherwise);
}

static void print_program(Text *out, const json_t *parts, const json_t *tasks)
{
    text_add(out, "\nThe answers. A search finds these, so they can be better than the rules.\n");
    for (int i = 0; i < json_count(parts); i++) {
        text_add(out, i ? "" : "\n");
        text_add_line(out, "%s = %s", json_text_at(json_item(parts, i), "name"),
                      json_text_at(json_item(parts, i), "formula"));
    }
    for (int i = 0; i < json_count(tasks); i++) {
        const json_t *answer = json_object_get(json_item(tasks, i), "answer");
        text_add(out, i ? "" : "\n");
        text_add_line(out, "%s = %s", json_text_at(answer, "name"),
                      json_text_at(answer, "formula"));
        text_add_line(out, "    %s", json_text_at(answer, "verdict"));
    }
}

static void print_ruleless(Text *out, const json_t *tasks)
{
    int count = 0;
    for (int task = 0; task < json_count(tasks); task++) {
        if (json_count(json_object_get(json_item(tasks, task), "rules")))
            continue;
        text_add(out, count++ ? ", " : "\nNo rule pays its way for: ");
        text_add_defused(out, json_text_at(json_item(tasks, task), "name"));
    }
    text_add(out, count ? "\n" : "");
}

static void print_held_out(Text *out, const json_t *run)
{
    const json_t *held_out = json_object_get(run, "held_out");
    if (!held_out)
        return;
    const int tests = (int)json_number_at(held_out, "tests");
    char subject[32];
    snprintf(subject, sizeof subject, tests == 1 ? "this %d test is" : "these %d tests are", tests);
    if (json_object_get(run, "sites"))
        text_printf(out, "On %.0f held-out rows, the read-out is %.1f%% right.\n\n",
                    json_number_at(held_out, "rows"),
                    100 * json_number_at(held_out, "model_accuracy"));
    else
        text_printf(out, "On %.0f held-out rows, %s %.1f%% right, and %s %.1f%%.\n\n",
                    json_number_at(held_out, "rows"), subject,
                    100 * json_number_at(held_out, "list_accuracy"),
                    (strcmp(json_text_at(run, "predictor"), vote_method.name) == 0 ? vote_method
                                                                                   : readout_method)
                        .phrase,
                    100 * json_number_at(held_out, "model_accuracy"));
    importance_print(out, json_object_get(run, "columns"));
}

static void print_run(Text *out, const json_t *run, bool csv)
{
    const json_t *tasks = json_object_get(run, "tasks");
    /* A site without rules of its own still has the effects that it shares. */
    const json_t *sites = json_object_get(run, "sites");
    const char *positive = json_text_at(run, "positive");
    bool listed = !sites || csv;
    for (int task = 0; task < json_count(tasks); task++)
        listed |= json_count(json_object_get(json_item(tasks, task), "rules")) > 0;
    if (!csv)
        site_effects_print(out, sites, *positive ? positive : "yes");
    if (!listed) {
        print_held_out(out, run);
        return;
    }
    TextTable table = text_table_new("task|covers|precision|if");
    int ordered = 0;
    while (tabulate_place(&table, tasks, ordered + 1, csv))
        ordered++;
    for (int task = 0; !ordered && task < json_count(tasks); task++)
        if (!sites || json_count(json_object_get(json_item(tasks, task), "rules")))
            tabulate_task(&table, json_item(tasks, task), csv);
    if (csv) {
        text_table_finish_csv(&table, out);
        return;
    }
    if (*positive)
        text_add_line(out, "These rules for '%s' are from each site's own rows alone.", positive);
    text_add(out,
             ordered ? "Read from the top: the first rule that holds gives the class.\n\n" : "");
    const bool answered = json_object_get(json_item(tasks, 0), "answer") != NULL;
    if (answered)
        text_add(out, "The rules that each task has bred, measured on its training examples.\n\n");
    text_table_finish(&table, out);
    if (ordered)
        print_ruleless(out, tasks);
    if (answered)
        print_program(out, json_object_get(run, "parts"), tasks);
    else
        text_add(out, "\nThe figures above are from training rows.\n");
    print_held_out(out, run);
}

void rule_lists_print(Text *out, json_t *runs, Format format)
{
    if (format == FORMAT_JSON) {
        json_t *document = json_pack("{si ss}", "format", RESULTS_FORMAT, "version", MXOF_VERSION);
        json_object_update(document, json_item(runs, 0));
        json_object_del(document, "seed");
        if (json_count(runs) > 1)
            json_object_set(document, "runs", runs);
        json_print(out, document);
        json_decref(document);
        return;
    }
    for (int run = 0; run < json_count(runs); run++) {
        if (json_count(runs) > 1)
            text_printf(out, "%sSeed %.0f\n", run ? "\n" : "",
                        json_number_at(json_item(runs, run), "seed"));
        print_run(out, json_item(runs, run), format == FORMAT_CSV);
    }
}
