#include "answer/cover.h"

#include <math.h>
#include <string.h>

void candidates_free(Candidates *candidates)
{
    if (!candidates)
        return;
    store_free(&candidates->store);
    free(candidates->values);
    free(candidates->matched);
    free(candidates);
}

static void match(const Candidates *candidates, const Term *term, int skipped, ExampleSet *matched)
{
    const int batches = candidates->examples->batches;
    memset(matched, 0xFF, sizeof *matched);
    for (int i = 0; i < term->length; i++) {
        const ExampleSet *values = &candidates->values[literal_fragment(term->literals[i])];
        for (int b = 0; i != skipped && b < batches; b++)
            matched->batches[b] =
                batch_and(matched->batches[b],
                          batch_flip_if(values->batches[b], literal_negated(term->literals[i])));
    }
}

static bool take_fittest(Candidates *candidates, const RuleBook *book)
{
    const Rule **ranked = rulebook_rank(book);
    if (!ranked)
        return false;
    for (int i = 0; i < book->count && candidates->count < MOST_CANDIDATES; i++) {
        if (ranked[i]->length == 0 || ranked[i]->length > LONGEST_TERM ||
            ranked[i]->stats.experience == 0)
            continue;
        Term *term = &candidates->terms[candidates->count++];
        for (; term->length < ranked[i]->length; term->length++) {
            const Literal literal = rulebook_literals(book, ranked[i])[term->length];
            term->literals[term->length] = literal_of(
                store_import(&candidates->store, &book->store, literal_fragment(literal)),
                literal_negated(literal));
        }
    }
    free(ranked);
    return !candidates->store.failed;
}

static bool evaluate(Candidates *candidates)
{
    const Examples *examples = candidates->examples;
    const int count = candidates->store.count;
    BatchBits *values = malloc((size_t)count * sizeof *values);
    bool *needed = calloc((size_t)count, sizeof *needed);
    candidates->values = malloc((size_t)count * sizeof *candidates->values);
    candidates->matched = malloc((size_t)(candidates->count + 1) * sizeof *candidates->matched);
    const bool ok = values && needed && candidates->values && candidates->matched;
    for (const Term *term = candidates->terms; ok && term < candidates->terms + candidates->count;
         term++)
        for (int i = 0; i < term->length; i++)
            needed[literal_fragment(term->literals[i])] = true;
    for (int b = 0; ok && b < examples->batches; b++) {
        memcpy(values, examples_inputs(examples, b), (size_t)examples->attributes * sizeof *values);
        store_evaluate(&candidates->store, values, 0);
        for (int id = 0; id < count; id++)
            if (needed[id] || store_is_leaf(&candidates->store, id))
                candidates->values[id].batches[b] = values[id];
    }
    free(values);
    free(needed);
    return ok;
}

Candidates *candidates_new(const RuleBook *book, const Examples *examples)
{
    Candidates *candidates = calloc(1, sizeof *candidates);
    if (!candidates)
        return NULL;
    candidates->examples = examples;
    if (!store_init(&candidates->store, examples->attributes) || !take_fittest(candidates, book) ||
        !evaluate(candidates)) {
        candidates_free(candidates);
        return NULL;
    }
    for (int i = 0; i < candidates->count; i++) {
        match(candidates, &candidates->terms[i], -1, &candidates->matched[i]);
        for (int class = 0; class < 2; class ++)
            candidates->hits[i][class] =
                examples_in_both(examples, &candidates->matched[i], &examples->classes[class]);
    }
    return candidates;
}

static int leaves_of(const Candidates *candidates, const Term *term)
{
    int leaves = 0;
    for (int i = 0; i < term->length; i++)
        leaves += candidates->store.fragments[literal_fragment(term->literals[i])].leaves;
    return leaves;
}

/* The examples of each class that no term matches, leaving one term out. */
static void find_uncovered(const Cover *cover, const Candidates *candidates, int skipped,
                           ExampleSet left[2])
{
    memcpy(left, candidates->examples->classes, 2 * sizeof *left);
    for (int t = 0; t < cover->count; t++) {
        ExampleSet matched;
        match(candidates, &cover->terms[t], -1, &matched);
        for (int i = 0; t != skipped && i < 2 * candidates->examples->batches; i++)
            left[i % 2].batches[i / 2] =
                batch_and(left[i % 2].batches[i / 2], batch_not(matched.batches[i / 2]));
    }
}

typedef struct {
    const Examples *examples;
    bool class;
    int strictness;
    ExampleSet left[2];
} Judge;

static double gain_of(const Judge *judge, const ExampleSet *matched)
{
    return examples_in_both(judge->examples, matched, &judge->left[judge->class]) -
           (double)judge->strictness *
               examples_in_both(judge->examples, matched, &judge->left[!judge->class]);
}

/* Gains mostly fall as terms are taken, so only the leader's is worked out afresh. -1 if none
 * gains. */
static int best_candidate(const Candidates *candidates, const Judge *judge, double *gains)
{
    for (;;) {
        int best = -1;
        for (int i = 0; i < candidates->count; i++)
            best = gains[i] > (best < 0 ? 0 : gains[best]) ? i : best;
        if (best < 0)
            return best;
        const double stale = gains[best];
        gains[best] = gain_of(judge, &candidates->matched[best]) -
                      leaves_of(candidates, &candidates->terms[best]) / (double)MAX_LEAVES;
        if (gains[best] >= stale)
            return best;
    }
}

static void shorten(Term *term, const Candidates *candidates, const Judge *judge,
                    ExampleSet *matched)
{
    match(candidates, term, -1, matched);
    double gain = gain_of(judge, matched);
    for (int i = term->length - 1; i >= 0 && term->length > 1; i--) {
        match(candidates, term, i, matched);
        const double without = gain_of(judge, matched);
        if (without < gain)
            continue;
        gain = without;
        term->literals[i] = term->literals[--term->length];
    }
    match(candidates, term, -1, matched);
}

static void drop_needless_terms(Cover *cover, const Candidates *candidates, Judge *judge)
{
    for (int t = cover->count - 1; t >= 0; t--) {
        ExampleSet matched;
        find_uncovered(cover, candidates, t, judge->left);
        match(candidates, &cover->terms[t], -1, &matched);
        if (gain_of(judge, &matched) > 0)
            continue;
        cover->leaves -= leaves_of(candidates, &cover->terms[t]);
        cover->terms[t] = cover->terms[--cover->count];
    }
    find_uncovered(cover, candidates, -1, judge->left);
}

void cover_find(Cover *cover, const Candidates *candidates, bool class, int strictness,
                int most_leaves)
{
    const Examples *examples = candidates->examples;
    Judge judge = {examples, class, strictness, {examples->classes[0], examples->classes[1]}};
    double gains[MOST_CANDIDATES];
    for (int i = 0; i < candidates->count; i++)
        gains[i] = candidates->hits[i][class] - (double)strictness * candidates->hits[i][!class];
    cover->class = class;
    cover->count = cover->leaves = 0;
    for (int best;
         cover->count < MOST_TERMS && (best = best_candidate(candidates, &judge, gains)) >= 0;) {
        Term term = candidates->terms[best];
        ExampleSet matched;
        /* Where rules may err, one that mends only a few examples is fitting chance. */
        const bool weak = strictness < BATCH_SIZE &&
                          gains[best] < sqrt(examples_in_both(examples, &candidates->matched[best],
                                                              &judge.left[class])) *
                                            4;
        gains[best] = 0;
        if (weak)
            continue;
        shorten(&term, candidates, &judge, &matched);
        if (cover->leaves + leaves_of(candidates, &term) > most_leaves)
            break;
        cover->leaves += leaves_of(candidates, &term);
        cover->terms[cover->count++] = term;
        for (int i = 0; i < 2 * examples->batches; i++)
            judge.left[i % 2].batches[i / 2] =
                batch_and(judge.left[i % 2].batches[i / 2], batch_not(matched.batches[i / 2]));
    }
    drop_needless_terms(cover, candidates, &judge);
    const ExampleSet *others = &examples->classes[!class];
    cover->wrong = examples_in_both(examples, &judge.left[class], &judge.left[class]) +
                   examples_in_both(examples, others, others) -
                   examples_in_both(examples, &judge.left[!class], others);
}
