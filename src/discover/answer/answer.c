#include "discover/answer/answer.h"

#include <limits.h>
#include <math.h>

#include "discover/distil/tiny.h"

/* A cover that is still often wrong is only a sketch, and is kept to so many leaves. */
enum { SKETCH_LEAVES = 18, SIMPLIFIED = 3 };

/* How much an example of the wrong class counts: for clean labels, for noisy ones, and for a
 * sketch. */
static const int strictness[] = {INT_MAX, 12, 5, 2, 1};

/* Where rules may err, one that mends only a few examples is fitting chance. */
enum { CAUTION = 4 };

enum { BRIEF_CANDIDATES = 256, TINY_COLUMNS = 64 };

enum { COVERS = 2 * COUNT_OF(strictness) };

typedef struct {
    DecisionList list;
    int wrong;
} Cover;

/* The bits that it takes to name the examples which a formula gets wrong. */
static double bits_of_errors(int wrong, int examples)
{
    const double share = fmin(0.5, (double)wrong / max_int(1, examples));
    return wrong ? -examples * (share * log2(share) + (1 - share) * log2(1 - share)) : 0;
}

/* The length of its description. The more that it leaves unexplained, the less a detail is worth.
 */
static double cost_of(int leaves, int wrong, int examples, bool certain)
{
    if (certain)
        return leaves + (double)wrong * MAX_LEAVES;
    const double errors = bits_of_errors(wrong, examples);
    return (errors + leaves) * (1 + leaves / 60.0 * (wrong > 0));
}

static void keep(Answer *answer, const FragmentStore *store, Formula formula)
{
    store_clear(&answer->store);
    answer->formula = formula;
    if (formula.literal != NO_LITERAL)
        answer->formula.literal = store_import_literal(&answer->store, store, formula.literal);
}

static int fewest_wrong(const Cover *covers, const bool *tried)
{
    int best = -1;
    for (int i = 0; i < COVERS; i++)
        if (!tried[i] && (best < 0 || covers[i].wrong < covers[best].wrong))
            best = i;
    return best;
}

/* The two sketches, and the few covers that make the fewest errors. */
static bool choose(Answer *answer, const Cover *covers, const Candidates *candidates)
{
    FragmentStore store;
    bool ok = store_init(&store, candidates->examples->attributes);
    bool tried[COVERS] = {[COVERS - 1] = true, [COVERS - 2] = true};
    double least = INFINITY;
    for (int turn = 0; ok && turn < SIMPLIFIED + 2; turn++) {
        const int next =
            turn < SIMPLIFIED ? fewest_wrong(covers, tried) : COVERS - 1 - (turn - SIMPLIFIED);
        tried[next] = true;
        if (bits_of_errors(covers[next].wrong, answer->examples) > 4 * least + BATCH_SIZE)
            continue;
        Formula formula;
        store_clear(&store);
        ok = simplify(&formula, &store, &covers[next].list, candidates);
        if (!ok || cost_of(formula.leaves, formula.wrong, answer->examples,
                           candidates->examples->certain) >= least)
            continue;
        least =
            cost_of(formula.leaves, formula.wrong, answer->examples, candidates->examples->certain);
        keep(answer, &store, formula);
    }
    store_free(&store);
    return ok && !answer->store.failed;
}

/* By fragment, whether a rule reads it other than within a concept. The caller frees it. */
static bool *leaves_of_rules(const Candidates *candidates)
{
    const FragmentStore *store = &candidates->store;
    bool *used = calloc((size_t)store->count, sizeof *used);
    for (int rule = 0; used && rule < candidates->count; rule++)
        for (int i = 0; i < candidates->conditions[rule].length; i++)
            used[literal_fragment(candidates->conditions[rule].literals[i])] = true;
    for (int id = store->count - 1; used && id >= store->attributes; id--)
        for (int i = 0; used[id] && !store_is_leaf(store, id) && i < store->fragments[id].arity;
             i++)
            used[literal_fragment(store_operands(store, id)[i])] = true;
    return used;
}

/*
 * Concepts may imply each other, which a decision diagram cannot know. So where the rules use any,
 * a tiny formula of their leaves may say the same.
 */
static bool shorten(Answer *answer, const Candidates *candidates)
{
    const FragmentStore *store = &candidates->store;
    const Examples *examples = candidates->examples;
    if (!store->has_concepts || answer->formula.wrong > 0 || answer->formula.leaves <= 1)
        return true;
    ExampleSet *values = malloc(TINY_COLUMNS * sizeof *values);
    int ids[TINY_COLUMNS];
    int count = 0;
    bool *used = leaves_of_rules(candidates);
    for (int id = 0; values && used && id < store->count && count < TINY_COLUMNS; id++) {
        if (used[id] && store_is_leaf(store, id)) {
            values[count] = candidates->values[id];
            ids[count++] = id;
        }
    }
    TinySearch tiny = {{values ? values->batches : NULL, count, EXAMPLE_BATCHES},
                       examples->batches,
                       {examples->classes[0].batches, examples->classes[1].batches},
                       .tried = 0};
    for (int size = 1; values && size < min_int(answer->formula.leaves, TINY_LEAVES + 1); size++) {
        if (!tiny_find(&tiny, size, 0, count))
            continue;
        Literal leaves[TINY_LEAVES] = {0};
        store_clear(&answer->store);
        for (int i = 0; i < size; i++)
            leaves[i] =
                store_import_literal(&answer->store, store, literal_of(ids[tiny.chosen[i]], false));
        answer->formula = (Formula){tiny_build(&tiny, &answer->store, leaves), .leaves = size};
    }
    const bool ok = values && used && !answer->store.failed;
    free(values);
    free(used);
    return ok;
}

static int find_cover(Cover *covers, int i, const Candidates *candidates)
{
    return covers[i].wrong = list_find_cover(&covers[i].list, candidates, i % 2 == 0,
                                             strictness[i / 2], i < 2 ? 0 : CAUTION,
                                             strictness[i / 2] == 1 ? SKETCH_LEAVES : MAX_LEAVES);
}

static bool search_widely(Answer *answer, Cover *covers, const Candidates *candidates)
{
    for (int i = 0; i < COVERS; i++)
        if (find_cover(covers, i, candidates) < 0)
            return false;
    return choose(answer, covers, candidates) && shorten(answer, candidates);
}

/* Takes the first cover that is good enough, of those that tolerate a few errors. */
static bool search_briefly(Answer *answer, Cover *covers, const Candidates *candidates,
                           int tolerated)
{
    const bool noisy = tolerated > answer->examples / 100;
    for (int turn = 0; turn < (noisy ? COVERS - 4 : 4); turn++) {
        const int i = noisy ? turn + 2 : turn ^ 2;
        if (find_cover(covers, i, candidates) < 0)
            return false;
        if (covers[i].wrong <= tolerated)
            return simplify(&answer->formula, &answer->store, &covers[i].list, candidates);
    }
    return true;
}

static bool distil(Answer *answer, const RuleBook *book, const Examples *examples, int tolerated)
{
    *answer = (Answer){.formula.literal = NO_LITERAL};
    for (int class = 0; class < 2; class ++)
        answer->examples +=
            examples_in_both(examples, &examples->classes[class], &examples->classes[class]);
    Candidates *candidates =
        candidates_new(book, examples, tolerated < 0 ? MOST_CANDIDATES : BRIEF_CANDIDATES);
    Cover *covers = calloc(COVERS, sizeof *covers);
    const bool ok = store_init(&answer->store, examples->attributes) && candidates && covers &&
                    (tolerated < 0 ? search_widely(answer, covers, candidates)
                                   : search_briefly(answer, covers, candidates, tolerated));
    for (int i = 0; covers && i < COVERS; i++)
        arena_free(&covers[i].list.arena);
    free(covers);
    candidates_free(candidates);
    return ok;
}

/* The concept may have been restated, and so say more briefly what the rules only come near. */
static bool consider_concept(Answer *answer, const RuleBook *book, const Examples *examples)
{
    const Literal definition = *store_operands(&book->store, book->concept);
    ExampleSet ones;
    if (!examples_evaluate(examples, &book->store, definition, &ones))
        return false;
    const Formula told = {definition,
                          .leaves = book->store.fragments[literal_fragment(definition)].leaves,
                          .wrong = examples_wrong(examples, &ones)};
    if (cost_of(told.leaves, told.wrong, answer->examples, examples->certain) <=
        cost_of(answer->formula.leaves, answer->formula.wrong, answer->examples, examples->certain))
        keep(answer, &book->store, told);
    return !answer->store.failed;
}

bool answer_distil(Answer *answer, const RuleBook *book, const Examples *examples)
{
    return distil(answer, book, examples, -1) &&
           (book->concept <= 0 || consider_concept(answer, book, examples));
}

bool answer_distil_briefly(Answer *answer, const RuleBook *book, const Examples *examples,
                           int tolerated)
{
    return distil(answer, book, examples, tolerated);
}

void answer_free(Answer *answer)
{
    store_free(&answer->store);
}

void answer_print(Text *out, const Answer *answer, Notation notation)
{
    notation.store = &answer->store;
    if (answer->formula.literal == NO_LITERAL)
        text_add(out, answer->formula.constant ? "1" : "0");
    else
        literal_print(out, notation, answer->formula.literal);
}

BatchBits answer_evaluate(const Answer *answer, BatchBits *values)
{
    if (answer->formula.literal == NO_LITERAL)
        return batch_first(answer->formula.constant ? BATCH_SIZE : 0);
    store_evaluate(&answer->store, values, 0);
    return literal_value(values, answer->formula.literal);
}
