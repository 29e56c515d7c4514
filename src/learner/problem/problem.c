#include "learner/problem/problem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "learner/fragment/evaluate.h"
#include "learner/fragment/formula.h"
#include "learner/problem/boolean.h"

/* Among many classes a task's own is rare, and rules that always say no would take over. */
static float surplus_of(const Sampler *sampler, float imbalance)
{
    const double own = sampler->positive_share;
    return imbalance > 0 && own > 0 && own < 1
               ? (float)fmax(0, 1 - (double)imbalance * own / (1 - own))
               : 0;
}

static Batch draw_boolean(Problem *problem, Random random)
{
    domain_draw(problem->names, problem->formula_store.attributes, problem->values, &random);
    if (problem->table)
        truth_table_confine(problem->table, problem->values, &random);
    if (problem->border)
        border_deal(problem->border, problem->values, problem->border_room, &random);
    const BatchBits truth = problem_labels(problem);
    return (Batch){problem->values, truth, .labelled = problem->specified};
}

static BatchBits draw_chances(Random random, float chance)
{
    BatchBits drawn = {{0}};
    for (int i = 0; chance > 0 && i < BATCH_SIZE; i++)
        if (random_chance(&random, chance))
            bits_set(drawn.words, i);
    return drawn;
}

/* A table may specify fewer inputs than are asked for, so the search for new ones has an end. */
static bool choose_examples(Problem *problem, const ProblemSpec *spec, int64_t seed)
{
    if (!few_init(&problem->few, problem->attributes, spec->examples))
        return false;
    const Random random = random_stream(seed, spec->name, "examples");
    for (uint64_t i = 0; i < MOST_FEW_EXAMPLES && problem->few.count < spec->examples; i += 2) {
        const Batch batch = draw_boolean(problem, random_branch(random, i));
        few_gather(&problem->few, batch.inputs,
                   batch_xor(batch.truth, draw_chances(random_branch(random, i + 1), spec->noise)),
                   batch.labelled, spec->examples);
    }
    return true;
}

/* Every other trial teaches one of the examples, and the rest test it on inputs that are not among
 * them. */
static Batch draw_with_few(Problem *problem, Random random)
{
    const uint64_t even = UINT64_C(0x5555555555555555);
    const BatchBits teaching = {{even, even, even, even}};
    Batch batch = draw_boolean(problem, random);
    const BatchBits seen = few_recognise(&problem->few, batch.inputs);
    random = random_branch(random, 1);
    batch.taught = few_deal(&problem->few, teaching, problem->values, &random);
    batch.labelled = batch_or(teaching, batch_and(batch.labelled, batch_not(seen)));
    batch.passed_over = batch_not(teaching);
    batch.unscored = teaching;
    return batch;
}

/* One bit of a number needs only some of the gates that its formula made. */
static bool drop_unused_gates(Problem *problem)
{
    int *ids = calloc((size_t)problem->formula_store.count, sizeof *ids);
    if (!ids)
        return false;
    ids[literal_fragment(problem->formula)] = 1;
    store_compact(&problem->formula_store, ids);
    problem->formula =
        literal_of(ids[literal_fragment(problem->formula)], literal_negated(problem->formula));
    free(ids);
    return true;
}

static bool build_circuit(Problem *problem, const ProblemSpec *spec, MxofError *error)
{
    FragmentStore *store = &problem->formula_store;
    if (!store_init(store, domain_attributes(spec->names, spec->bits)))
        return error_memory(error);
    if (spec->table || spec->kind == PROBLEM_CALLBACK)
        return true;
    problem->formula = spec->kind == PROBLEM_FORMULA
                           ? formula_parse_bit(store, spec->names, spec->formula,
                                               max_int(0, problem->output), error)
                                 .literal
                           : boolean_circuit(store, spec->kind, spec->bits);
    if (problem->formula == NO_LITERAL)
        return store->failed && error_memory(error);
    return drop_unused_gates(problem) || error_memory(error);
}

/* False when memory runs out. */
static bool find_border(Problem *problem, const ProblemSpec *spec)
{
    if (!spec->surveys || spec->kind != PROBLEM_FORMULA || spec->table)
        return true;
    const Border *border = surveys_border(spec->surveys, &problem->formula_store, problem->formula);
    problem->border = border && border->halvings ? border : NULL;
    return border && RESIZE(problem->border_room, 0, border_room(border));
}

bool problem_init(Problem *problem, const ProblemSpec *spec, DataSource data, int64_t seed,
                  MxofError *error)
{
    *problem = (Problem){.kind = spec->kind,
                         .attributes = spec->bits,
                         .names = spec->names,
                         .callback = spec->callback,
                         .context = spec->context,
                         .table = spec->table,
                         .output = spec->output - 1,
                         .specified = batch_first(BATCH_SIZE),
                         .instances = random_stream(seed, spec->name, "instances"),
                         .noise = random_stream(seed, spec->name, "noise")};

    if (spec->kind == PROBLEM_DATA) {
        const Split *split = data.split;
        const int task = data.task;
        problem->attributes = split->encoding.count;
        int first = 0; /* of the tasks that learn from its file */
        while (!data.alone && split->task_sources[first] != split->task_sources[task])
            first++;
        problem->instances = random_branch(random_stream(seed, "", "rows"), (uint64_t)first);

        if (!sampler_init(&problem->sampler, split, task, data.examples))
            return error_memory(error);
        if (split->multiclass)
            problem->surplus = surplus_of(&problem->sampler, data.imbalance);
        return RESIZE(problem->values, 0, round_up(problem->attributes, WORD_BITS)) ||
               error_memory(error);
    }
    return build_circuit(problem, spec, error) &&
           ((RESIZE(problem->values, 0, problem->formula_store.count) &&
             find_border(problem, spec) &&
             (!spec->examples || choose_examples(problem, spec, seed))) ||
            error_memory(error));
}

void problem_free(Problem *problem)
{
    store_free(&problem->formula_store);
    few_free(&problem->few);
    sampler_free(&problem->sampler);
    free(problem->values);
    free(problem->border_room);
}

BatchBits problem_labels(Problem *problem)
{
    const FragmentStore *store = &problem->formula_store;
    BatchBits listed = batch_first(BATCH_SIZE);
    store_evaluate(store, problem->values, 0);
    const BatchBits labels = problem->table ? truth_table_labels(problem->table, problem->output,
                                                                 problem->values, &listed)
                                            : literal_value(problem->values, problem->formula);
    problem->specified =
        batch_and(listed, domain_holds(problem->names, store->attributes, problem->values));
    return labels;
}

static Batch draw_from_callback(Problem *problem, Random random)
{
    Batch batch = {.inputs = problem->values};
    memset(problem->values, 0, (size_t)problem->attributes * sizeof *problem->values);
    for (int i = 0; problem->callback && i < BATCH_SIZE; i++) {
        uint8_t inputs[MAX_BITS];
        for (int a = 0; a < problem->attributes; a++)
            inputs[a] = random_coin(&random);
        const int label = problem->callback(problem->context, random_bits(&random), inputs);
        for (int a = 0; a < problem->attributes; a++)
            if (inputs[a])
                bits_set(problem->values[a].words, i);
        if (label >= 0)
            bits_set(batch.labelled.words, i);
        if (label > 0)
            bits_set(batch.truth.words, i);
    }
    return batch;
}

Batch problem_draw(Problem *problem, int trial, float noise)
{
    const uint64_t number = (uint64_t)trial + (trial >= problem->branched_at ? problem->branch : 0);
    const Random random = random_branch(problem->instances, number);
    if (problem->few.count)
        return draw_with_few(problem, random);
    Batch batch = {.inputs = problem->values};
    if (problem->kind == PROBLEM_DATA)
        sampler_draw(&problem->sampler, random, problem->values, &batch.truth, &batch.labelled);
    else
        batch = (problem->kind == PROBLEM_CALLBACK ? draw_from_callback : draw_boolean)(problem,
                                                                                        random);
    const Random own = random_branch(problem->noise, number);
    batch.taught = batch_xor(batch.truth, draw_chances(own, noise));
    batch.passed_over =
        batch_and(batch_not(batch.taught), draw_chances(random_branch(own, 1), problem->surplus));
    return batch;
}
