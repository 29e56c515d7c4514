#include "discover/cover.h"

#include <stdlib.h>
#include <string.h>

#include "discover/tidy.h"

/* The 135-bit multiplexer needs 128 rules for each class, and they are among these fittest. */
enum { MOST_RULES = 1024 };

/* As many as an OL has. */
enum { MOST_OWN_WORDS = 24 };

typedef struct {
    Conjunction condition; /* in the search's store */
    bool class;
    double purity;
} RankedRule;

static Counts match(Search *search, Conjunction condition, int left_out, ExampleSet *matched)
{
    memset(matched, 0xFF, (size_t)search->batches * sizeof(BatchBits));
    for (int i = 0; i < condition.length; i++) {
        const BatchBits *column = search_column(search, condition.literals[i]);
        for (int b = 0; b < search->batches && i != left_out; b++)
            matched->batches[b] =
                batch_and(matched->batches[b],
                          batch_flip_if(column[b], literal_negated(condition.literals[i])));
    }
    return search_count(search, matched);
}

/* The share of a class, less two standard errors, so that a large rule beats a lucky one. */
static double purity_of(Counts counts, bool class)
{
    const double all = counts.of[0] + counts.of[1] + 2;
    const double share = (counts.of[class] + 1) / all;
    return share - 2 * sqrt(share * (1 - share) / all);
}

static int by_falling_purity(const void *left, const void *right)
{
    const RankedRule *a = left;
    const RankedRule *b = right;
    return a->purity != b->purity ? compare_numbers(b->purity, a->purity)
                                  : a->condition.limit - b->condition.limit;
}

/* Drops the tests that it is as pure without. */
static void trim(Search *search, RankedRule *rule, ExampleSet *matched)
{
    for (int i = rule->condition.length - 1; i >= 0 && rule->condition.length > 1; i--) {
        const double purity = purity_of(match(search, rule->condition, i, matched), rule->class);
        if (purity < rule->purity)
            continue;
        rule->purity = purity;
        conjunction_remove(&rule->condition, i);
    }
    match(search, rule->condition, -1, matched);
}

static double bits_with(const Search *search, const ExampleSet *covered, ExampleSet *matched)
{
    for (int b = 0; b < search->batches; b++)
        matched->batches[b] = batch_or(matched->batches[b], covered->batches[b]);
    return bits_given(search->counts, search_count(search, matched));
}

/* A rule need only pay for half of its leaves, since a cover that is complete tidies up well. */
static Literal cover_class(Search *search, RankedRule *rules, int count, bool class, double to_beat)
{
    Literal ors[MOST_RULES + 1] = {ALWAYS_1};
    ExampleSet covered = {0};
    double bits = bits_of_labels(search->counts);
    int taken = 1;
    int leaves = 0;
    for (RankedRule *rule = rules; rule < rules + count; rule++) {
        ExampleSet matched;
        if (rule->class != class)
            continue;
        match(search, rule->condition, -1, &matched);
        if (bits_with(search, &covered, &matched) > bits - search->leaf_bits)
            continue;
        trim(search, rule, &matched);
        const double fewer = bits_with(search, &covered, &matched);
        const int size = conjunction_leaves(&search->store, rule->condition);
        if (fewer > bits - size * search->leaf_bits / 2 || leaves + size > MAX_LEAVES)
            continue;
        leaves += size;
        bits = fewer;
        covered = matched;
        ors[taken++] = formula_flip_if(
            formula_of(&search->store, OP_AND, rule->condition.literals, rule->condition.length),
            true);
    }
    const Literal cover = formula_flip_if(formula_of(&search->store, OP_AND, ors, taken), class);
    if (bits > to_beat - search->leaf_bits)
        return NO_LITERAL;
    const Literal tidied = formula_tidy(search, cover);
    return search_price(search, tidied) < search_price(search, cover) ? tidied : cover;
}

static int take_fittest(Search *search, const RuleBook *book, const Rule **ranked,
                        RankedRule *rules)
{
    const int most_words = search->word_count + MOST_OWN_WORDS;
    int count = 0;
    for (int i = 0; i < book->count && count < MOST_RULES; i++) {
        if (ranked[i]->condition.length == 0 || ranked[i]->stats.experience == 0)
            continue;
        Conjunction condition =
            conjunction_import(&search->arena, &search->store, &book->store, ranked[i]->condition);
        for (int j = 0; j < condition.length && search->word_count < most_words; j++)
            search_own(search, condition.literals[j]);
        ExampleSet matched;
        const Counts counts = match(search, condition, -1, &matched);
        const bool class = leaning(search->counts, counts) > 0;
        condition.limit = count; /* which settles ties in the order */
        rules[count++] = (RankedRule){condition, class, purity_of(counts, class)};
    }
    return count;
}

Literal cover_of_rules(Search *search, const RuleBook *book, double to_beat)
{
    const Rule **ranked = rulebook_rank(book);
    search->arena.failed |= !ranked;
    RankedRule rules[MOST_RULES];
    const int count = ranked ? take_fittest(search, book, ranked, rules) : 0;
    free(ranked);
    if (search_failed(search))
        return ALWAYS_0;
    qsort(rules, (size_t)count, sizeof *rules, by_falling_purity);
    Literal best = ALWAYS_0;
    for (int class = 1; class >= 0; class --) {
        const Literal cover = cover_class(search, rules, count, class, to_beat);
        best = search_cost(search, cover) < search_cost(search, best) ? cover : best;
    }
    return best;
}
