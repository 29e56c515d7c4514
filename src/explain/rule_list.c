#include "explain/rule_list.h"

#include <stdlib.h>

#include "base/must.h"
#include "explain/answer_text.h"
#include "explain/short_rules.h"
#include "multitask/classify.h"
#include "multitask/plateau.h"
#include "output/text_table.h"

enum { BATCHES = 32, LONGEST_LIST = 200 };

typedef struct {
    BatchBits batches[BATCHES];
} Instances;

typedef struct {
    Instances positive, negative;
    Instances *matched; /* by slot; none for rules that are no candidates */
} Evidence;

static int count_both(const Instances *a, const Instances *b)
{
    return batches_in_both(a->batches, b->batches, BATCHES);
}

static bool is_candidate(const Learner *learner, int slot)
{
    return learner->rules.stats[slot].numerosity > 0 &&
           learner->rules.stats[slot].experience >= learner->parameters.theta_nominate &&
           (learner->rules.stats[slot].prediction >= REWARD / 2) ==
               rule_action(&learner->rules, slot);
}

static Evidence gather_evidence(Task *task)
{
    const Learner *learner = &task->learner;
    const Rules *rules = &learner->rules;
    Evidence evidence = {.matched = must_alloc((size_t)rules->count, sizeof(Instances))};
    BatchBits *values = must_alloc((size_t)learner->features.store.count, sizeof *values);
    for (int b = 0; b < BATCHES; b++) {
        const Batch batch = problem_draw(&task->problem, MAX_TRIALS + b, 0);
        for (int a = 0; a < task->problem.attributes; a++)
            values[a] = batch.inputs[a];
        store_evaluate(&learner->features.store, values, 0);
        evidence.positive.batches[b] = batch_and(batch.labelled, batch.truth);
        evidence.negative.batches[b] = batch_and(batch.labelled, batch_not(batch.truth));
        for (int slot = 0; slot < rules->count; slot++)
            if (is_candidate(learner, slot))
                evidence.matched[slot].batches[b] = conjunction_value(
                    values, rule_literals(rules, slot), rules->bodies[slot].length, batch.labelled);
    }
    free(values);
    return evidence;
}

/* Of equally good rules, the simplest. -1 if none would help. */
static int best_addition(const Rules *rules, const Evidence *left)
{
    int best = -1;
    double most = 1;
    for (int slot = 0; slot < rules->count; slot++) {
        const double gain = count_both(&left->matched[slot], &left->positive) -
                            3 * count_both(&left->matched[slot], &left->negative) +
                            (double)rules->stats[slot].inverse_complexity / 2;
        best = gain > most ? slot : best;
        most = gain > most ? gain : most;
    }
    return best;
}

static void print_condition(Text *out, const Setup *setup, const Learner *learner, int slot)
{
    const FragmentStore *store = &learner->features.store;
    const Literal *literals = rule_literals(&learner->rules, slot);
    const int length = learner->rules.bodies[slot].length;
    if (setup->split)
        encoding_print_condition(out, &setup->split->encoding, store, literals, length);
    else
        conjunction_print(out, setup_notation(setup, store), literals, length);
}

static json_t *json_of_list(System *system, int index)
{
    const Learner *learner = &system->tasks[index]->learner;
    const Evidence all = gather_evidence(system->tasks[index]);
    const double positives = count_both(&all.positive, &all.positive);
    const double negatives = count_both(&all.negative, &all.negative);
    Evidence left = all;
    json_t *rules = json_array();
    for (int slot;
         json_count(rules) < LONGEST_LIST && (slot = best_addition(&learner->rules, &left)) >= 0;) {
        const double hits = count_both(&all.matched[slot], &all.positive);
        Text text = {0};
        print_condition(&text, &system->setup, learner, slot);
        json_array_append_new(
            rules,
            json_pack("{ss so so}", "if", text_string(&text), "covers",
                      json_figure(hits / positives), "precision",
                      json_figure(hits / (hits + count_both(&all.matched[slot], &all.negative)))));
        text_free(&text);
        for (int b = 0; b < BATCHES; b++) {
            left.positive.batches[b] =
                batch_and(left.positive.batches[b], batch_not(all.matched[slot].batches[b]));
            left.negative.batches[b] =
                batch_and(left.negative.batches[b], batch_not(all.matched[slot].batches[b]));
        }
    }
    const double right = positives - count_both(&left.positive, &left.positive) +
                         count_both(&left.negative, &left.negative);
    free(all.matched);
    return json_pack("{ss so so}", "name", setup_task_name(&system->setup, index), "accuracy",
                     json_figure(right / (positives + negatives)), "rules", rules);
}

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
        text_printf(&otherwise, "otherwise not; this list is %.1f%% right",
                    100 * json_number_at(task, "accuracy"));
    else
        text_add(&otherwise, json_is_true(json_object_get(task, "otherwise"))
                                 ? "always, since no rule helps"
                                 : "never, since no rule helps");
    text_table_add(table, json_count(rules) ? "" : json_text_at(task, "name"));
    text_table_add_all(table, "|");
    text_table_add(table, text_string(&otherwise));
    text_free(&otherwise);
}

static json_t *json_of_answer(const System *system, int task)
{
    const Learner *learner = &system->tasks[task]->learner;
    const TaskMoment moment = {&system->setup, system->seed, task, learner->trials};
    RuleBook book;
    Answer answer;
    AnswerCheck check;
    MxofError error;
    rulebook_of(&book, learner);
    must(task_answer(&answer, moment, &book, &error) &&
         answer_check(&check, &answer, moment, &error));
    Text texts[3] = {{0}};
    answer_print(&texts[0], &answer, without_parts(setup_notation(&system->setup, NULL)));
    answer_describe(&texts[1], &answer, &check);
    answer_add_counterexample(&texts[2], &check, system->tasks[task]->problem.attributes);
    json_t *object =
        json_pack("{ss si si sb si ss? ss}", "formula", text_string(&texts[0]), "leaves",
                  answer.formula.leaves, "checked", check.checked, "exhaustive", check.exhaustive,
                  "wrong", check.wrong, "counterexample",
                  check.wrong ? text_string(&texts[2]) : NULL, "verdict", text_string(&texts[1]));
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(&texts[i]);
    answer_free(&answer);
    rulebook_free(&book);
    return object;
}

json_t *rule_lists_of(System *system)
{
    json_t *run = json_pack("{sI}", "seed", (json_int_t)system->seed);
    if (system->setup.split)
        json_object_update_new(run, json_pack("{sb ss}", "still_improving",
                                              system_still_improving(system), "tasks_measured_on",
                                              "training"));
    must(classify_prepare(system));
    if (system->readout) {
        short_rules_add(run, system);
        return run;
    }
    json_t *tasks = json_array();
    json_object_set_new(run, "tasks", tasks);
    for (int task = 0; task < system->task_count; task++) {
        json_array_append_new(tasks, json_of_list(system, task));
        if (!system->setup.split)
            json_object_set_new(json_item(tasks, task), "answer", json_of_answer(system, task));
    }
    return run;
}

static void print_answers(Text *out, const json_t *tasks)
{
    for (int i = 0; i < json_count(tasks); i++) {
        const json_t *answer = json_object_get(json_item(tasks, i), "answer");
        const char *counterexample = json_text_at(answer, "counterexample");
        if (!answer)
            continue;
        text_add(out, i ? "" : "\n");
        text_add_line(out, "%s = %s", json_text_at(json_item(tasks, i), "name"),
                      json_text_at(answer, "formula"));
        text_add_line(out, "    %s%s%s", json_text_at(answer, "verdict"),
                      *counterexample ? ", such as " : "", counterexample);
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

static void print_run(Text *out, const json_t *run, bool csv)
{
    const json_t *tasks = json_object_get(run, "tasks");
    TextTable table = {.columns = 4};
    text_table_add_all(&table, "task|covers|precision|if");
    int ordered = 0;
    while (tabulate_place(&table, tasks, ordered + 1, csv))
        ordered++;
    for (int task = 0; !ordered && task < json_count(tasks); task++)
        tabulate_task(&table, json_item(tasks, task), csv);
    if (csv) {
        text_table_finish_csv(&table, out);
        return;
    }
    text_add(out,
             ordered ? "Read from the top: the first rule that holds gives the class.\n\n" : "");
    text_table_finish(&table, out);
    if (ordered)
        print_ruleless(out, tasks);
    print_answers(out, tasks);
    if (!json_object_get(json_item(tasks, 0), "answer"))
        text_add(out, "\nThe figures above are from training rows.\n");
    short_rules_print_held_out(out, run);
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
