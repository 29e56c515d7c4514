#include "report/explain/rule_list.h"

#include <stdlib.h>

#include "base/must.h"
#include "learner/multitask/extensions/answers.h"
#include "learner/multitask/extensions/plateau.h"
#include "report/explain/answer_text.h"
#include "report/explain/importance.h"
#include "report/explain/site_effects.h"
#include "report/predict/assessment.h"
#include "tables/distil/lists.h"

/* Rows times attributes, which bounds the time. */
enum { MOST_CELLS = 4000000, MOST_EXAMPLES = EXAMPLE_BATCHES * BATCH_SIZE };

/* One list: of a task, or of all classes. */
typedef struct {
    const Predictor *predictor;
    int task; /* or NO_TASK */
    const Split *split;
    int rows[MOST_EXAMPLES], row_count; /* of data */
    Examples examples;
    ExampleSet classes[MAX_TASKS];
    Candidates *candidates;
    DecisionList list;
    Program *program; /* for Boolean problems */
} ShortList;

static int class_of(const ShortList *listing, int task)
{
    return listing->task == NO_TASK ? task : 1;
}

static bool covers_task(const ShortList *listing, int task)
{
    return listing->task == NO_TASK || listing->task == task;
}

static void gather_rows(ShortList *listing)
{
    const EncodedRows *train = &listing->split->train;
    const int attributes = listing->split->encoding.count;
    bool *withheld = split_withhold(listing->split, listing->predictor->setup->examples);
    must(withheld != NULL);
    const int spread =
        min_int(train->count, clamp_int(MOST_CELLS / attributes, BATCH_SIZE, MOST_EXAMPLES));
    for (int i = 0; i < spread; i++) {
        listing->rows[listing->row_count] = spread_index(i, spread, train->count);
        listing->row_count += !withheld[listing->rows[listing->row_count]];
    }
    free(withheld);
    must(
        examples_of_rows(&listing->examples, train, attributes, listing->rows, listing->row_count));
    for (int task = 0; task < train->tasks; task++) {
        if (!covers_task(listing, task))
            continue;
        examples_label(&listing->examples, train, listing->rows, listing->row_count, task);
        listing->classes[0] =
            listing->task == NO_TASK ? listing->classes[0] : listing->examples.classes[0];
        listing->classes[class_of(listing, task)] = listing->examples.classes[1];
    }
}

/* How many of the rows the read-out expects to get wrong, judged by a spread of them. */
static double expected_mistakes(const ShortList *listing, const Readout *readout)
{
    float chances[BATCH_SIZE * MAX_TASKS];
    int spread[BATCH_SIZE] = {0};
    const int count = min_int(listing->row_count, BATCH_SIZE);
    for (int i = 0; i < count; i++)
        spread[i] = listing->rows[spread_index(i, count, listing->row_count)];
    must(readout_answer(readout, &listing->split->train, spread, count, false, chances));
    double mistakes = 0;
    for (const float *own = chances; own < chances + count * readout->tasks;
         own += readout->tasks) {
        double most = listing->task == NO_TASK ? 0 : 1 - (double)own[listing->task];
        for (int task = 0; task < readout->tasks; task++)
            most = max_double(most, covers_task(listing, task) ? (double)own[task] : 0);
        mistakes += (1 - most) * listing->row_count / count;
    }
    return mistakes;
}

/* It starts from the read-out's own short lists, the surest rules first. */
static void list_readout(ShortList *listing, const Readout *readout)
{
    RuleBook seeds = {0};
    int taken[MAX_TASKS] = {0};
    int starts[LONGEST_READING_LIST];
    must(store_copy(&seeds.store, &readout->hidden.store));
    while (seeds.count < LONGEST_READING_LIST) {
        const ListRule *best = NULL;
        int owner = NO_TASK;
        for (int task = 0; task < readout->tasks; task++) {
            const ListRule *next = &readout->lists[task].rules[taken[task]];
            if (covers_task(listing, task) && taken[task] < readout->lists[task].count &&
                (!best || next->chance > best->chance)) {
                best = next;
                owner = task;
            }
        }
        if (!best)
            break;
        taken[owner]++;
        starts[seeds.count] = class_of(listing, owner);
        must(rulebook_add_condition(&seeds, best->condition, owner) >= 0);
        seeds.rules[seeds.count - 1].stats.experience = 1;
    }
    const bool joint = listing->task == NO_TASK;
    const ReadingPlan plan = {
        listing->classes, joint ? readout->tasks : 2,          !joint,
        starts,           expected_mistakes(listing, readout), joint ? 1 : 1.0 / readout->tasks};
    listing->candidates = candidates_new(&seeds, &listing->examples);
    must(listing->candidates && list_find_readable(&listing->list, listing->candidates, &plan));
    rulebook_free(&seeds);
}

static ShortList *listing_new(const Predictor *predictor, const System *system, int task)
{
    ShortList *listing = must_alloc(1, sizeof *listing);
    const int first = max_int(task, 0);
    listing->predictor = predictor;
    listing->task = task;
    listing->split = system->setup.split ? setup_task_split(&system->setup, first) : NULL;
    if (listing->split) {
        gather_rows(listing);
    } else {
        const TaskMoment moment = {&system->setup, system->seed, task,
                                   system->tasks[first]->learner.trials};
        must(task_examples(&listing->examples, moment, EXAMPLE_BATCHES, &(MxofError){0}));
        listing->classes[0] = listing->examples.classes[0];
        listing->classes[1] = listing->examples.classes[1];
    }
    if (predictor->readout) {
        list_readout(listing, readout_of_task(predictor->readout, first));
    } else {
        listing->candidates = candidates_new(predictor->books[first], &listing->examples);
        must(listing->candidates && list_find_cover(&listing->list, listing->candidates));
    }
    return listing;
}

static void listing_free(ShortList *listing)
{
    free(listing->examples.inputs);
    candidates_free(listing->candidates);
    arena_free(&listing->list.arena);
    free(listing);
}

static void decide(const ShortList *listing, Instances instances, int places[BATCH_SIZE])
{
    BatchBits *values = instances_evaluate(instances, &listing->candidates->store);
    must(values != NULL);
    list_decide(&listing->list, values, places);
    free(values);
}

/* By the place that decides them: how many examples there are, and how many are of a class. */
static void tally_examples(const ShortList *listing, int class, int counts[][2])
{
    const Examples *examples = &listing->examples;
    const int class_count = listing->task == NO_TASK ? listing->predictor->setup->task_count : 2;
    for (int b = 0; b < examples->batches; b++) {
        int places[BATCH_SIZE];
        decide(listing, (Instances){.inputs = examples_inputs(examples, b)}, places);
        for (int i = 0; i < BATCH_SIZE * class_count; i++)
            counts[places[i % BATCH_SIZE]][i / BATCH_SIZE == class] +=
                bits_get(listing->classes[i / BATCH_SIZE].batches[b].words, i % BATCH_SIZE);
    }
}

static json_t *json_of_rule(const ShortList *listing, int place, const int counts[2], int positives)
{
    const FragmentStore *store = &listing->candidates->store;
    const Conjunction condition = listing->list.rules[place].condition;
    Text text = {0};
    if (place == listing->list.count)
        text_add(&text, "otherwise");
    else if (listing->split)
        encoding_print_condition(&text, &listing->split->encoding, store, condition);
    else
        conjunction_print(
            &text,
            program_notation(listing->program,
                             setup_notation(listing->predictor->setup, listing->task, store)),
            condition);
    json_t *rule = json_pack("{ss so so}", "if", text_string(&text), "covers",
                             json_figure((double)counts[1] / positives), "precision",
                             json_figure((double)counts[1] / (counts[0] + counts[1])));
    if (listing->task == NO_TASK)
        json_object_set_new(rule, "order", json_integer(place + 1));
    text_free(&text);
    return rule;
}

static json_t *json_of_task(const ShortList *listing, int task)
{
    const DecisionList *list = &listing->list;
    const int class = class_of(listing, task);
    int counts[LONGEST_LIST + 1][2] = {{0}};
    tally_examples(listing, class, counts);
    const int positives =
        examples_in_both(&listing->examples, &listing->classes[class], &listing->classes[class]);
    json_t *rules = json_array();
    double right = 0;
    double all = 0;
    for (int place = 0; place <= list->count; place++) {
        right += counts[place][list->rules[place].class == class];
        all += counts[place][0] + counts[place][1];
        if (list->count && list->rules[place].class == class)
            json_array_append_new(rules, json_of_rule(listing, place, counts[place], positives));
    }
    return json_pack("{ss so sb so}", "name", setup_task_name(listing->predictor->setup, task),
                     "accuracy", json_figure(right / max_double(1, all)), "otherwise",
                     list->rules[list->count].class == class, "rules", rules);
}

/* Adds to the held-out rows that it gets wrong, and right. */
static void tally_held_out(const ShortList *listing, double outcomes[2])
{
    const EncodedRows *test = &listing->split->test;
    for (int first = 0; first < test->count; first += BATCH_SIZE) {
        int rows[BATCH_SIZE];
        int places[BATCH_SIZE];
        const int count = encoded_batch(test, first, rows);
        decide(listing, (Instances){test, rows, count, .inputs = NULL}, places);
        for (int i = 0; i < count; i++) {
            const int class = listing->list.rules[places[i]].class;
            const int8_t label =
                encoded_labels(test, rows[i])[listing->task == NO_TASK ? class : listing->task];
            outcomes[label == (listing->task == NO_TASK ? 1 : class)] += label != NO_LABEL;
        }
    }
}

static json_t *json_of_answer(const CheckedProgram *checked, int task, int bits)
{
    const ProgramLine *line = &checked->program.tasks[task];
    const AnswerCheck *check = &checked->checks[task];
    Text counterexample = {0};
    answer_add_counterexample(&counterexample, check, bits);
    json_t *object = json_pack("{ss ss si sb sI sb sI ss? ss}", "name", line->name, "formula",
                               line->formula, "leaves", line->leaves, "proved", check->proved,
                               "checked", (json_int_t)check->checked, "exhaustive",
                               check->exhaustive, "wrong", (json_int_t)check->wrong,
                               "counterexample", check->wrong ? text_string(&counterexample) : NULL,
                               "verdict", text_string(&checked->verdicts[task]));
    text_free(&counterexample);
    return object;
}

/* Noise is why a list that equals a proved answer can still miss some of its examples. */
static void add_answer(json_t *entry, const CheckedProgram *checked, const System *system, int task)
{
    const float noise = setup_task_at(&system->setup, task, max_int(0, system->trial - 1)).noise;
    json_object_update_new(
        entry, json_pack("{sb so}", "noisy", noise > 0, "answer",
                         json_of_answer(checked, task, system->tasks[task]->problem.attributes)));
}

static json_t *json_of_parts(const Program *program, const Setup *setup)
{
    json_t *parts = json_array();
    must(!program->store.failed);
    for (int i = 0; i < program->part_count; i++) {
        const ProgramLine *part = program->parts[i];
        json_t *users = json_array();
        for (int task = 0; task < program->task_count; task++)
            if (task_set_has(part->used_by, task))
                json_array_append_new(users, json_string(setup_task_name(setup, task)));
        json_array_append_new(parts,
                              json_pack("{ss ss si so}", "name", part->name, "formula",
                                        part->formula, "leaves", part->leaves, "used_by", users));
    }
    return parts;
}

static void add_held_out(json_t *run, const Predictor *predictor, int tests,
                         const double outcomes[2])
{
    Assessment whole = {0};
    must(assessment_make(&whole, predictor, true, MAX_ROWS, NULL));
    const bool multiclass = predictor->setup->split->multiclass;
    json_object_set_new(
        run, "held_out",
        json_pack("{si si so so}", "rows", whole.rows, "tests", tests, "list_accuracy",
                  json_figure(outcomes[1] / (outcomes[0] + outcomes[1])), "model_accuracy",
                  json_figure(assessment_headline(&whole, multiclass))));
    json_object_set_new(run, "columns", importance_rank(predictor));
}

json_t *rule_lists_of(System *system, const Readout *readout)
{
    const Split *split = system->setup.split;
    Predictor predictor;
    must(predictor_of_system(&predictor, system, readout));
    json_t *tasks = json_array();
    json_t *run = json_pack("{sI ss so}", "seed", (json_int_t)system->seed, "predictor",
                            predictor.method->name, "tasks", tasks);
    const bool joint = predictor.readout && split->multiclass;
    CheckedProgram *checked = split ? NULL : checked_program_new(system);
    int tests = 0;
    double outcomes[2] = {0, 0};
    for (int first = 0; first < (joint ? 1 : system->task_count); first++) {
        ShortList *listing = listing_new(&predictor, system, joint ? NO_TASK : first);
        listing->program = checked ? &checked->program : NULL;
        for (int task = first; task < (joint ? system->task_count : first + 1); task++)
            json_array_append_new(tasks, json_of_task(listing, task));
        tests += list_tests(&listing->list, &listing->candidates->store);
        if (split)
            tally_held_out(listing, outcomes);
        if (checked)
            add_answer(json_item(tasks, first), checked, system, first);
        listing_free(listing);
    }
    if (checked)
        json_object_set_new(run, "parts", json_of_parts(&checked->program, &system->setup));
    checked_program_free(checked);
    if (split)
        json_object_update_new(run, json_pack("{sb ss}", "still_improving",
                                              system_still_improving(system), "tasks_measured_on",
                                              "training"));
    /* The vote's lists for classes do not choose among them, so they have no figure to set beside
     * it. */
    if (split && split->test.count && (joint || !split->multiclass))
        add_held_out(run, &predictor, tests, outcomes);
    if (readout && readout->agreement)
        json_object_set_new(run, "sites",
                            site_effects_find(&predictor, json_object_get(run, "columns")));
    predictor_free(&predictor);
    return run;
}
