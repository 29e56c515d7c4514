#include "learner/multitask/extensions/check.h"

#include <math.h>
#include <string.h>

#include "learner/fragment/evaluate.h"
#include "learner/multitask/extensions/proof.h"

/* Trying every input comes first if it takes a few milliseconds, and last if about a second. */
enum { QUICK_GATES = 1 << 19, MOST_GATES = 1 << 27 };

/* More inputs than this are just "all". */
#define MOST_COUNTED 1e12

typedef struct {
    AnswerCheck *check;
    Miter miter;
    BatchBits *values; /* of the miter's store */
    Random random;
} Checker;

static void draw(Checker *checker)
{
    const Miter *miter = &checker->miter;
    domain_draw(miter->problem->names, miter->store.attributes, checker->values, &checker->random);
}

/* Counts those instances of the batch in `values` that are wanted, and have a class. */
static void try_batch(Checker *checker, BatchBits wanted)
{
    const Miter *miter = &checker->miter;
    const Problem *problem = miter->problem;
    AnswerCheck *check = checker->check;
    BatchBits *values = checker->values;
    BatchBits counted = wanted;
    store_evaluate(&miter->store, values, 0);
    const BatchBits truth =
        problem->table ? truth_table_labels(problem->table, problem->output, values, &counted)
                       : literal_value(values, miter->truth);
    counted = batch_and(counted, wanted);
    if (miter->allowed != NO_LITERAL)
        counted = batch_and(counted, literal_value(values, miter->allowed));
    const BatchBits wrong =
        batch_and(counted, literal_is_constant(miter->answer)
                               ? batch_flip_if(truth, miter->answer == ALWAYS_1)
                               : batch_xor(truth, literal_value(values, miter->answer)));
    for (int w = 0; !check->wrong && w < BATCH_WORDS; w++) {
        if (!wrong.words[w])
            continue;
        check->counterexample = (InputSet){{0}};
        for (int a = 0; a < miter->store.attributes; a++)
            if (values[a].words[w] >> word_lowest(wrong.words[w]) & 1)
                bits_set(check->counterexample.bits, a);
        break;
    }
    check->checked += batch_count(counted);
    check->wrong += batch_count(wrong);
}

static void set_input(Checker *checker, int attribute, bool value)
{
    checker->values[attribute] = batch_first(value * BATCH_SIZE);
}

/* The inputs that are not read get their first values, if they are not limited, or else any. */
static void set_unread(Checker *checker)
{
    draw(checker);
    for (int a = 0; a < checker->miter.store.attributes; a++) {
        const InputGroup *group = names_group_of(checker->miter.problem->names, a);
        set_input(checker, a, group && group_is_limited(group) && checker->values[a].words[0] & 1);
    }
}

/* Input number n has the bits of n, from the first attribute that is read up. */
static void try_all(Checker *checker)
{
    AnswerCheck *check = checker->check;
    const Miter *miter = &checker->miter;
    int places[EXHAUSTIVE_BITS];
    int bits = 0;
    set_unread(checker);
    for (int a = 0; a < miter->store.attributes; a++) {
        if (!bits_get(check->read.bits, a))
            continue;
        set_input(checker, a, false);
        for (int i = 0; i < BATCH_SIZE; i++)
            if (i >> bits & 1)
                bits_set(checker->values[a].words, i);
        places[bits++] = a;
    }
    check->checked = check->wrong = 0;
    for (int first = 0; first < 1 << bits; first += BATCH_SIZE) {
        for (int bit = word_lowest(BATCH_SIZE); first && bit <= word_lowest((uint64_t)first); bit++)
            set_input(checker, places[bit], first >> bit & 1);
        try_batch(checker, batch_first(1 << bits));
    }
    check->proved = !check->wrong;
    const double alike = domain_size(miter->problem->names, miter->store.attributes, &check->read);
    check->checked *= (int64_t)alike;
    check->wrong *= (int64_t)alike;
    check->exhaustive = true;
}

static void try_sample(Checker *checker)
{
    const Problem *problem = checker->miter.problem;
    for (int i = 0; i < SAMPLED_INPUTS; i += BATCH_SIZE) {
        draw(checker);
        if (problem->table)
            truth_table_confine(problem->table, checker->values, &checker->random);
        try_batch(checker, batch_first(BATCH_SIZE));
    }
}

/* A counterexample counts only once it has been tried, like any other input. */
static void try_logic(Checker *checker, bool with_solver)
{
    Miter *miter = &checker->miter;
    InputSet found = {{0}};
    SatResult result =
        miter->answer == miter->truth ? SAT_IMPOSSIBLE : proof_by_diagram(miter, &found);
    if (result == SAT_UNDECIDED && with_solver)
        result = proof_by_solver(miter, &found);
    checker->check->proved = result == SAT_IMPOSSIBLE;
    if (result != SAT_FOUND)
        return;
    set_unread(checker);
    for (int a = 0; a < miter->store.attributes; a++)
        if (bits_get(checker->check->read.bits, a))
            set_input(checker, a, bits_get(found.bits, a));
    try_batch(checker, batch_first(1));
}

/* What trying every input takes, in gates on a batch. A wide table is searched row by row. */
static double cost_of_all(const Miter *miter, int bits)
{
    const TruthTable *table = miter->problem->table;
    const int rows = table && !table->planes ? table->count : 0;
    return ldexp(miter->store.count + rows, bits) / BATCH_SIZE;
}

static void decide(Checker *checker)
{
    AnswerCheck *check = checker->check;
    const Miter *miter = &checker->miter;
    const Problem *problem = miter->problem;
    const int bits = input_set_count(&check->read);
    const double size = domain_size(problem->names, miter->store.attributes, &(InputSet){{0}});
    const double cost = cost_of_all(miter, bits);
    const bool feasible = bits <= EXHAUSTIVE_BITS && size <= MOST_COUNTED && cost <= MOST_GATES;
    /* Only trying them all tells how many inputs a table specifies. */
    if (!feasible || (cost > QUICK_GATES && !problem->table)) {
        try_sample(checker);
        if (!check->wrong)
            try_logic(checker, !feasible);
    }
    if (check->proved && size <= MOST_COUNTED && !problem->table) {
        check->checked = (int64_t)size;
        check->exhaustive = true;
    } else if (feasible) {
        try_all(checker);
    }
}

static bool check_formula(AnswerCheck *check, Problem *problem, const FragmentStore *from,
                          Formula formula)
{
    *check = (AnswerCheck){.names = problem->names};
    Checker checker = {
        check, {problem, .truth = NO_LITERAL}, .random = random_stream(0, "", "check")};
    Miter *miter = &checker.miter;
    FragmentStore *store = &miter->store;
    if (store_init(store, problem->formula_store.attributes)) {
        if (!problem->table)
            miter->truth = store_import_literal(store, &problem->formula_store, problem->formula);
        miter->answer = formula.literal != NO_LITERAL
                            ? store_import_literal(store, from, formula.literal)
                        : formula.constant ? ALWAYS_1
                                           : ALWAYS_0;
    }
    if (!store->failed) {
        check->read =
            domain_inputs_read(problem->names, store, (Literal[]){miter->truth, miter->answer}, 2);
        for (int a = 0; problem->table && a < store->attributes; a++)
            bits_set(check->read.bits, a);
        miter->allowed = domain_circuit(problem->names, store, &check->read);
        store->failed |= !RESIZE(checker.values, 0, store->count);
    }
    if (!store->failed)
        decide(&checker);
    const bool ok = !store->failed;
    free(checker.values);
    store_free(store);
    return ok;
}

bool answer_check(AnswerCheck *check, const Answer *answer, TaskMoment moment, MxofError *error)
{
    *check = (AnswerCheck){0};
    if (moment.setup->tasks[moment.task].problem.kind > PROBLEM_FORMULA)
        return true;
    Problem problem;
    const bool ok =
        task_problem(&problem, moment, error) &&
        (check_formula(check, &problem, &answer->store, answer->formula) || error_memory(error));
    problem_free(&problem);
    return ok;
}

bool problem_check_constant(Problem *problem, bool *constant)
{
    *constant = false;
    if (problem->kind != PROBLEM_FORMULA || problem->border)
        return true;
    const Batch batch = problem_draw(problem, 0, 0);
    const BatchBits scored = batch_and(batch.labelled, batch_not(batch.unscored));
    const int ones = batch_count(batch_and(batch.truth, scored));
    if (ones > 0 && ones < batch_count(scored))
        return true;
    AnswerCheck check;
    const bool ok =
        check_formula(&check, problem, NULL, (Formula){NO_LITERAL, .constant = ones > 0});
    *constant = check.proved;
    return ok;
}
