#include "explain/short_rules.h"

#include <stdio.h>

#include "base/must.h"
#include "explain/class_list.h"
#include "explain/importance.h"
#include "multitask/classify.h"
#include "readout/term_search.h"

typedef struct {
    const Readout *readout;
    ClassList *each;
} Lists;

typedef struct {
    int counts[MAX_TASKS][LONGEST_CLASS_LIST + 1][2]; /* by the first term that holds, then label */
    Assessment assessment;
} ListTally;

static bool is_joint(Lists lists)
{
    return lists.readout->split->multiclass;
}

static int list_of(Lists lists, int task)
{
    return is_joint(lists) ? 0 : task;
}

static bool says_yes(Lists lists, int task, int place)
{
    return lists.each[list_of(lists, task)].classes[place] == (is_joint(lists) ? task : 1);
}

static void tally_row(ListTally *tally, Lists lists, const int8_t *labels, int firsts[][BATCH_SIZE],
                      int index)
{
    float answers[MAX_TASKS] = {0};
    for (int task = 0; task < tally->assessment.tasks; task++) {
        const int place = firsts[list_of(lists, task)][index];
        answers[task] = says_yes(lists, task, place);
        if (labels[task] != NO_LABEL)
            tally->counts[task][place][labels[task]]++;
    }
    assessment_record(&tally->assessment, labels, answers, NO_TASK);
}

/* `withheld` may be NULL. */
static ListTally *tally_lists(Lists lists, const EncodedRows *encoded, const bool *withheld)
{
    ListTally *tally = must_alloc(1, sizeof *tally);
    tally->assessment.tasks = encoded->tasks;
    for (int first = 0; first < encoded->count; first += BATCH_SIZE) {
        int rows[BATCH_SIZE];
        int firsts[MAX_TASKS][BATCH_SIZE] = {{0}};
        const int size = encoded_batch(encoded, first, rows);
        BatchBits *values = readout_evaluate(lists.readout, encoded, rows, size);
        must(values != NULL);
        for (int i = 0; i < class_lists_count(lists.readout); i++)
            terms_first_holding(lists.each[i].terms, lists.each[i].count, values, firsts[i]);
        free(values);
        for (int i = 0; i < size; i++)
            if (!withheld || !withheld[first + i])
                tally_row(tally, lists, encoded_labels(encoded, first + i), firsts, i);
    }
    return tally;
}

/* Without a term, it is the end of the list. */
static json_t *json_of_rule(const Readout *readout, const Term *term, const int counts[2],
                            int positives)
{
    Text text = {0};
    if (term)
        encoding_print_condition(&text, &readout->split->encoding, &readout->hidden.store,
                                 term->literals, term->length);
    json_t *rule = json_pack("{ss so so}", "if", term ? text_string(&text) : "otherwise", "covers",
                             json_figure((double)counts[1] / positives), "precision",
                             json_figure((double)counts[1] / (counts[0] + counts[1])));
    text_free(&text);
    return rule;
}

/* Adds the tests of the task's rules to `*tests`. */
static json_t *json_of_list(Lists lists, const ListTally *tally, int task, const char *name,
                            int *tests)
{
    const ClassList *list = &lists.each[list_of(lists, task)];
    const int *outcomes = tally->assessment.outcomes[task][1];
    json_t *rules = json_array();
    for (int place = 0; list->count && place <= list->count; place++) {
        if (!says_yes(lists, task, place))
            continue;
        const Term *term = place < list->count ? &list->terms[place] : NULL;
        json_t *rule = json_of_rule(lists.readout, term, tally->counts[task][place],
                                    outcomes[0] + outcomes[1]);
        if (is_joint(lists))
            json_object_set_new(rule, "order", json_integer(place + 1));
        json_array_append_new(rules, rule);
        *tests += term ? term_tests(&lists.readout->hidden.store, term) : 0;
    }
    return json_pack("{ss so sb so}", "name", name, "accuracy",
                     json_figure(assessment_task_accuracy(&tally->assessment, task)), "otherwise",
                     says_yes(lists, task, list->count), "rules", rules);
}

static void add_held_out(json_t *run, const System *system, Lists lists, int tests)
{
    const Split *split = system->setup.split;
    Assessment whole = {0};
    must(classify_assess(system, &split->test, MAX_ROWS, &whole));
    ListTally *tally = tally_lists(lists, &split->test, NULL);
    json_object_set_new(
        run, "held_out",
        json_pack("{si si so so}", "rows", whole.rows, "tests", tests, "list_accuracy",
                  json_figure(assessment_headline(&tally->assessment, split->multiclass)),
                  "model_accuracy", json_figure(assessment_headline(&whole, split->multiclass))));
    free(tally);
    json_object_set_new(run, "columns", importance_rank(system->readout));
}

void short_rules_add(json_t *run, const System *system)
{
    const Split *split = system->setup.split;
    bool *withheld = must_alloc((size_t)split->train.count + 1, sizeof *withheld);
    split_withhold(split, system->setup.examples, withheld);
    const Lists lists = {system->readout, class_lists_find(system->readout, withheld)};
    ListTally *tally = tally_lists(lists, &split->train, withheld);
    free(withheld);
    json_t *tasks = json_array();
    int tests = 0;
    for (int task = 0; task < system->task_count; task++)
        json_array_append_new(
            tasks, json_of_list(lists, tally, task, setup_task_name(&system->setup, task), &tests));
    json_object_set_new(run, "tasks", tasks);
    free(tally);
    if (split->test.count)
        add_held_out(run, system, lists, tests);
    free(lists.each);
}

void short_rules_print_held_out(Text *out, const json_t *run)
{
    const json_t *held_out = json_object_get(run, "held_out");
    if (!held_out)
        return;
    const int tests = (int)json_number_at(held_out, "tests");
    char subject[32];
    snprintf(subject, sizeof subject, tests == 1 ? "this %d test is" : "these %d tests are", tests);
    text_printf(out, "On %.0f held-out rows, %s %.1f%% right, and the full model %.1f%%.\n\n",
                json_number_at(held_out, "rows"), subject,
                100 * json_number_at(held_out, "list_accuracy"),
                100 * json_number_at(held_out, "model_accuracy"));
    importance_print(out, json_object_get(run, "columns"));
}
