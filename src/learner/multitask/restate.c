#include "learner/multitask/restate.h"

#include <string.h>

#include "discover/answer/decompose.h"

enum { FREE_INPUTS = 2, MOST_INPUTS = 5, SHORT_LEAVES = MOST_INPUTS + 1, BDD_STEPS = 100000 };

enum { FEWEST_BATCHES = 4, BATCHES = 16 };

#define FIT_SHARE 0.25F /* of the best fitness, from which a rule has a say */

/* All concepts in one store, and their values on one task's examples. */
typedef struct {
    FragmentStore store;
    int ids[MAX_TASKS];
    int count;
    Examples examples;
    BatchBits *columns; /* by fragment, then batch */
} Stage;

/* A truth table over some fragments of the stage. */
typedef struct {
    int leaves[SHORT_LEAVES];
    int count;
    uint64_t rows[2]; /* in which each class was seen */
} Tabulation;

static const BatchBits *column_of(const Stage *stage, int id)
{
    return &stage->columns[id * stage->examples.batches];
}

static bool stage_examples(Stage *stage, TaskMoment moment)
{
    Examples *examples = &stage->examples;
    if (!task_examples(examples, moment, BATCHES, &(MxofError){0}) ||
        !RESIZE(stage->columns, 0, stage->store.count * examples->batches + 1))
        return false;
    for (int i = 0; i < examples->batches * examples->attributes; i++)
        stage->columns[i % examples->attributes * examples->batches + i / examples->attributes] =
            examples->inputs[i];
    store_evaluate_columns(&stage->store, stage->columns, examples->batches);
    return true;
}

/* Adds how often a flip of each input changes whether the rule matches. */
static bool add_sways(float *sways, const Learner *learner, int slot, const Examples *examples)
{
    FragmentStore store;
    Arena arena = {0};
    BatchBits *values = NULL;
    bool ok = store_init(&store, examples->attributes);
    const Conjunction condition = ok ? conjunction_import(&arena, &store, &learner->features.store,
                                                          rule_condition(&learner->rules, slot))
                                     : (Conjunction){0};
    ok = ok && !arena.failed && !store.failed && RESIZE(values, 0, store.count);
    BatchBits plain = {{0}};
    for (int a = -1; ok && a < examples->attributes; a++) {
        memcpy(values, examples->inputs, (size_t)examples->attributes * sizeof *values);
        if (a >= 0)
            values[a] = batch_not(values[a]);
        store_evaluate(&store, values, 0);
        const BatchBits matched = conjunction_value(values, condition, batch_first(BATCH_SIZE));
        if (a < 0)
            plain = matched;
        else
            sways[a] +=
                learner->rules.stats[slot].fitness * (float)batch_count(batch_xor(plain, matched));
    }
    free(values);
    arena_free(&arena);
    store_free(&store);
    return ok;
}

/* The inputs that most sway the fit rules, the strongest first. */
static bool rank_inputs(int ranked[MOST_INPUTS], const Learner *learner, const Examples *examples)
{
    const Rules *rules = &learner->rules;
    float sways[MAX_BITS] = {0};
    float best = 0;
    for (int slot = 0; slot < rules->count; slot++)
        best = rules->stats[slot].numerosity > 0 ? larger(best, rules->stats[slot].fitness) : best;
    for (int slot = 0; slot < rules->count; slot++)
        if (rules->stats[slot].numerosity > 0 && rules->stats[slot].fitness >= FIT_SHARE * best &&
            !add_sways(sways, learner, slot, examples))
            return false;
    for (int i = 0; i < MOST_INPUTS; i++) {
        ranked[i] = 0;
        for (int a = 1; a < examples->attributes; a++)
            ranked[i] = sways[a] > sways[ranked[i]] ? a : ranked[i];
        sways[ranked[i]] = -1;
    }
    return true;
}

/* False as soon as a row has both classes. */
static bool fill_table(Tabulation *table, const Stage *stage)
{
    table->rows[0] = table->rows[1] = 0;
    for (int b = 0; b < stage->examples.batches; b++) {
        for (int row = 0; row < 1 << table->count; row++) {
            BatchBits within = batch_first(BATCH_SIZE);
            for (int i = 0; i < table->count; i++)
                within = batch_and(
                    within, batch_flip_if(column_of(stage, table->leaves[i])[b], !(row >> i & 1)));
            for (int side = 0; side < 2; side++)
                if (batch_count(batch_and(within, stage->examples.classes[side].batches[b])) > 0)
                    bits_set(&table->rows[side], row);
            if (table->rows[0] & table->rows[1])
                return false;
        }
    }
    return true;
}

/* A half of the table that no example reaches follows the other. */
static int function_of(Bdd *bdd, uint64_t zeros, uint64_t ones, int leaves)
{
    if (!zeros || !ones || leaves == 0)
        return ones ? BDD_TRUE : BDD_FALSE;
    const int half = 1 << (leaves - 1);
    const uint64_t low = (UINT64_C(1) << half) - 1;
    if (!(zeros & ones >> half) && !(ones & zeros >> half))
        return function_of(bdd, (zeros & low) | zeros >> half, (ones & low) | ones >> half,
                           leaves - 1);
    return bdd_choose(bdd, bdd_variable(bdd, leaves - 1),
                      function_of(bdd, zeros & low, ones & low, leaves - 1),
                      function_of(bdd, zeros >> half, ones >> half, leaves - 1));
}

static Literal formula_of(const Tabulation *table, FragmentStore *store, int most_leaves)
{
    Literal meanings[MAX_VARIABLES] = {0};
    for (int i = 0; i < table->count; i++)
        meanings[i] = literal_of(table->leaves[i], false);
    Bdd bdd;
    bdd_init(&bdd, BDD_STEPS);
    const Literal formula =
        decompose(&bdd, function_of(&bdd, table->rows[0], table->rows[1], table->count), store,
                  meanings, most_leaves);
    store->failed |= bdd.out_of_memory;
    bdd_free(&bdd);
    return formula;
}

/* Whether a concept has that task's within it, in any of its versions. */
static bool builds_on(const Concept *concept, const char *name)
{
    for (int id = 0; id < concept->store.count; id++)
        if (concept->store.fragments[id].op == OP_CONCEPT &&
            strcmp(store_concept_name(&concept->store, id), name) == 0)
            return true;
    return false;
}

static TaskSet usable_sources(const Stage *stage, const Restater *tasks, int task)
{
    const char *name = setup_task_name(tasks[task].moment.setup, task);
    TaskSet usable = {{0}};
    for (int source = 0; source < stage->count; source++)
        if (task_set_has(tasks[task].sources, source) && stage->ids[source] != NO_FRAGMENT &&
            store_last_attribute(&stage->store, stage->ids[source]) <
                tasks[task].concept->store.attributes &&
            !builds_on(tasks[source].concept, name))
            task_set_add(&usable, source);
    return usable;
}

typedef struct {
    Literal formula;
    int most_leaves;
} Best;

static void consider(Best *best, Stage *stage, Tabulation table)
{
    const Literal found = fill_table(&table, stage)
                              ? formula_of(&table, &stage->store, best->most_leaves)
                              : NO_LITERAL;
    if (found != NO_LITERAL && store_reads_concepts(&stage->store, literal_fragment(found)))
        *best = (Best){found, stage->store.fragments[literal_fragment(found)].leaves - 1};
}

/* Of a source and the strongest inputs. In a small one, the last input may be any. */
static Literal shortest_formula(Stage *stage, const int *ranked, TaskSet sources, int most_leaves)
{
    Best best = {NO_LITERAL, most_leaves};
    const int attributes = stage->examples.attributes;
    for (int inputs = 0;
         inputs <= min_int(MOST_INPUTS, attributes - 1) && best.formula == NO_LITERAL; inputs++) {
        for (int source = task_set_first(sources); source != NO_TASK;
             source = task_set_after(sources, source)) {
            Tabulation table = {{stage->ids[source]}, .count = inputs + 1};
            memcpy(table.leaves + 1, ranked, (size_t)inputs * sizeof *ranked);
            consider(&best, stage, table);
            for (int a = 0; inputs > 0 && inputs <= FREE_INPUTS && a < attributes; a++) {
                table.leaves[inputs] = a;
                consider(&best, stage, table);
            }
        }
    }
    return best.formula;
}

/* Whether a leaf of its definition is a concept that its task has since replaced. */
static bool is_stale(const Stage *stage, int id)
{
    const FragmentStore *store = &stage->store;
    for (int i = 0; !store_is_leaf(store, id) && i < store->fragments[id].arity; i++)
        if (is_stale(stage, literal_fragment(store_operands(store, id)[i])))
            return true;
    for (int task = 0; store->fragments[id].op == OP_CONCEPT && task < stage->count; task++)
        if (stage->ids[task] != NO_FRAGMENT && stage->ids[task] != id &&
            *store_leaves(store, stage->ids[task]) == *store_leaves(store, id))
            return true;
    return false;
}

/* What is right and up to date gives way only to something shorter, and only if it is long. */
static int leaves_allowed(const Stage *stage, int id)
{
    const int definition = literal_fragment(*store_operands(&stage->store, id));
    const int leaves = stage->store.fragments[definition].leaves;
    ExampleSet ones;
    memcpy(ones.batches, column_of(stage, id), (size_t)stage->examples.batches * sizeof(BatchBits));
    if (examples_wrong(&stage->examples, &ones) > 0 || is_stale(stage, definition))
        return MAX_LEAVES;
    return leaves > SHORT_LEAVES ? leaves - 1 : 0;
}

static bool restate(Stage *stage, Restater own, TaskSet sources)
{
    int *id = &stage->ids[own.moment.task];
    int ranked[MOST_INPUTS];
    if (!stage_examples(stage, own.moment))
        return false;
    const int allowed = *id == NO_FRAGMENT ? MAX_LEAVES : leaves_allowed(stage, *id);
    if (allowed == 0 || stage->examples.batches < FEWEST_BATCHES)
        return true;
    if (!rank_inputs(ranked, own.learner, &stage->examples))
        return false;
    const Literal formula = shortest_formula(stage, ranked, sources, allowed);
    if (formula == NO_LITERAL)
        return true;
    if (!concept_define(own.concept, own.moment, &stage->store, formula))
        return false;
    *id = store_import(&stage->store, &own.concept->store, own.concept->id);
    return true;
}

bool concepts_restate(const Restater *tasks, int count, int widest)
{
    Stage stage = {.count = count};
    bool ok = store_init(&stage.store, widest);
    for (int task = 0; ok && task < count; task++) {
        const Concept *concept = tasks[task].concept;
        stage.ids[task] = concept->id == NO_FRAGMENT
                              ? NO_FRAGMENT
                              : store_import(&stage.store, &concept->store, concept->id);
    }
    for (int task = 0; ok && task < count; task++) {
        const TaskSet sources = usable_sources(&stage, tasks, task);
        ok = (task_set_is_empty(sources) || restate(&stage, tasks[task], sources)) &&
             !stage.store.failed;
        free(stage.examples.inputs);
        free(stage.columns);
        stage.examples.inputs = stage.columns = NULL;
    }
    store_free(&stage.store);
    return ok;
}
