#include "explain/short_rules.h"

#include "base/must.h"
#include "explain/class_list.h"
#include "explain/importance.h"
#include "multitask/classify.h"
#include "readout/term_search.h"

/* With three classes or more there is one list for all. Otherwise each task has its own. */
typedef struct {
    const Readout *readout;
    ClassList *joint; /* or NULL */
} Lists;

typedef struct {
    int counts[MAX_TASKS][LONGEST_CLASS_LIST + 1][2]; /* by the first term that holds, then label */
    Assessment assessment;
} ListTally;

_Static_assert((int)LONGEST_SHORT_LIST <= (int)LONGEST_CLASS_LIST, "a tally holds either kind");

static const Term *terms_of(Lists lists, int task, int *count)
{
    *count = lists.joint ? lists.joint->count : lists.readout->lists[task].count;
    return lists.joint ? lists.joint->terms : lists.readout->lists[task].terms;
}

static void tally_row(ListTally *tally, Lists lists, const int8_t *labels, int firsts[][BATCH_SIZE],
                      int index)
{
    const Readout *readout = lists.readout;
    float chances[MAX_TASKS];
    int best = 0;
    for (int task = 0; task < readout->tasks; task++) {
        const int first = firsts[task][index];
        chances[task] = lists.joint ? (float)(lists.joint->classes[first] == task)
                                    : readout->lists[task].chances[first];
        best = chances[task] > chances[best] ? task : best;
        if (labels[task] != NO_LABEL)
            tally->counts[task][first][labels[task]]++;
    }
    assessment_record(&tally->assessment, labels, chances,
                      readout->split->multiclass ? best : NO_TASK);
}

static ListTally *tally_lists(Lists lists, const EncodedRows *encoded)
{
    ListTally *tally = must_alloc(1, sizeof *tally);
    tally->assessment.tasks = encoded->tasks;
    for (int first = 0; first < encoded->count; first += BATCH_SIZE) {
        int rows[BATCH_SIZE];
        int firsts[MAX_TASKS][BATCH_SIZE];
        const int size = encoded_batch(encoded, first, rows);
        BatchBits *values = readout_evaluate(lists.readout, encoded, rows, size);
        must(values != NULL);
        for (int task = 0, count; task < encoded->tasks; task++) {
            const Term *terms = terms_of(lists, task, &count);
            terms_first_holding(terms, count, values, firsts[task]);
        }
        free(values);
        for (int i = 0; i < size; i++)
            tally_row(tally, lists, encoded_labels(encoded, first + i), firsts, i);
    }
    return tally;
}

/* Without a term, it is the end of the joint list. */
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
    const int(*counts)[2] = tally->counts[task];
    const int *outcomes = tally->assessment.outcomes[task][1];
    int count;
    const Term *terms = terms_of(lists, task, &count);
    json_t *rules = json_array();
    double right = 0;
    double rows = 0;
    for (int place = 0; place <= count; place++) {
        const bool says_yes = lists.joint ? lists.joint->classes[place] == task : place < count;
        right += counts[place][says_yes];
        rows += counts[place][0] + counts[place][1];
        if (!says_yes || count == 0)
            continue;
        const Term *term = place < count ? &terms[place] : NULL;
        json_t *rule = json_of_rule(lists.readout, term, counts[place], outcomes[0] + outcomes[1]);
        if (lists.joint)
            json_object_set_new(rule, "order", json_integer(place + 1));
        json_array_append_new(rules, rule);
        *tests += term ? term_tests(&lists.readout->hidden.store, term) : 0;
    }
    return json_pack("{ss so so}", "name", name, "accuracy", json_figure(right / rows), "rules",
                     rules);
}

static void add_held_out(json_t *run, const System *system, Lists lists, int tests)
{
    const Split *split = system->setup.split;
    Assessment whole = {0};
    must(classify_assess(system, &split->test, MAX_ROWS, &whole));
    ListTally *tally = tally_lists(lists, &split->test);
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
    Lists lists = {system->readout, NULL};
    if (split->multiclass && system->task_count > 2) {
        lists.joint = must_alloc(1, sizeof *lists.joint);
        class_list_find(lists.joint, system->readout, system->setup.examples);
    }
    ListTally *tally = tally_lists(lists, &split->train);
    json_t *tasks = json_array();
    int tests = 0;
    for (int task = 0; task < system->task_count; task++)
        json_array_append_new(
            tasks, json_of_list(lists, tally, task, setup_task_name(&system->setup, task), &tests));
    json_object_set_new(run, "tasks", tasks);
    free(tally);
    if (split->test.count)
        add_held_out(run, system, lists, tests);
    free(lists.joint);
}

void short_rules_print_held_out(Text *out, const json_t *run)
{
    const json_t *held_out = json_object_get(run, "held_out");
    if (!held_out)
        return;
    text_printf(
        out,
        "On %.0f held-out rows, these %.0f tests are %.1f%% right, and the full model %.1f%%.\n\n",
        json_number_at(held_out, "rows"), json_number_at(held_out, "tests"),
        100 * json_number_at(held_out, "list_accuracy"),
        100 * json_number_at(held_out, "model_accuracy"));
    importance_print(out, json_object_get(run, "columns"));
}
