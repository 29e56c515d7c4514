#include "tables/distil/rule_search.h"

#include <math.h>

RuleScore rule_score_by_likelihood(const Examples *examples)
{
    return (RuleScore){true, .price = log(2.0 * examples->attributes), .adds_tests = true};
}

void rule_search_count(const RuleSearch *search, const ExampleSet *matched, int counts[2])
{
    for (int side = 0; side < 2; side++)
        counts[side] =
            examples_in_both(search->candidates->examples, matched, &search->sides[side]);
}

static double log_likelihood(double ones, double zeros)
{
    return (ones > 0 ? ones * log(ones / (ones + zeros)) : 0) +
           (zeros > 0 ? zeros * log(zeros / (ones + zeros)) : 0);
}

double rule_worth_of(const RuleSearch *search, const int counts[2], int tests)
{
    const RuleScore *score = &search->score;
    const int *totals = search->totals;
    const double cost = tests * score->price;
    if (!score->by_likelihood)
        return counts[1] - score->miss_cost * counts[0] - cost;
    if ((int64_t)counts[1] * totals[0] <= (int64_t)counts[0] * totals[1])
        return -cost;
    return log_likelihood(counts[1], counts[0]) +
           log_likelihood(totals[1] - counts[1], totals[0] - counts[0]) -
           log_likelihood(totals[1], totals[0]) - cost;
}

double rule_worth(const RuleSearch *search, Conjunction condition)
{
    ExampleSet matched;
    int counts[2];
    candidates_match(search->candidates, condition, &matched);
    rule_search_count(search, &matched, counts);
    return rule_worth_of(search, counts, conjunction_leaves(&search->candidates->store, condition));
}

/* Makes `best` the base with one more test, if any makes it worth more than `*worth`. */
static void try_additions(const RuleSearch *search, Conjunction base, Conjunction *best,
                          double *worth)
{
    const Candidates *candidates = search->candidates;
    const Examples *examples = candidates->examples;
    if (!search->score.adds_tests || base.length == LONGEST_CONDITION)
        return;
    ExampleSet within[2];
    int counts[2];
    candidates_match(candidates, base, &within[1]);
    rule_search_count(search, &within[1], counts);
    for (int side = 0; side < 2; side++)
        for (int b = 0; b < examples->batches; b++)
            within[side].batches[b] =
                batch_and(within[1].batches[b], search->sides[side].batches[b]);
    const int tests = conjunction_leaves(&candidates->store, base) + 1;
    for (int a = 0; a < examples->attributes; a++) {
        const int passing[2] = {examples_in_both(examples, &within[0], &candidates->values[a]),
                                examples_in_both(examples, &within[1], &candidates->values[a])};
        const int failing[2] = {counts[0] - passing[0], counts[1] - passing[1]};
        const bool negated = (int64_t)passing[1] * counts[0] < (int64_t)passing[0] * counts[1];
        const double each = rule_worth_of(search, negated ? failing : passing, tests);
        if (each <= *worth + 1e-9)
            continue;
        *worth = each;
        conjunction_copy(best, base);
        best->literals[best->length++] = literal_of(a, negated);
    }
}

double rule_polish(const RuleSearch *search, Conjunction *condition)
{
    Conjunction other = {(Literal[LONGEST_CONDITION]){0}, 0, LONGEST_CONDITION};
    double worth = condition->length ? rule_worth(search, *condition) : -(double)INFINITY;
    for (double before = NAN; worth != before;) {
        before = worth;
        conjunction_copy(&other, *condition);
        try_additions(search, other, condition, &worth);
        for (int i = condition->length - 1; i >= 0 && worth == before; i--) {
            conjunction_copy(&other, *condition);
            conjunction_remove(&other, i);
            const double shorter = other.length ? rule_worth(search, other) : worth;
            if (shorter > worth) {
                worth = shorter;
                conjunction_copy(condition, other);
            }
            try_additions(search, other, condition, &worth);
        }
    }
    return worth;
}

void rule_unwrap(const RuleSearch *search, Conjunction condition)
{
    const FragmentStore *store = &search->candidates->store;
    double worth = rule_worth(search, condition);
    for (int i = 0; i < condition.length; i++) {
        Literal best = condition.literals[i];
        const int fragment = literal_fragment(best);
        const int arity = store_is_leaf(store, fragment) ? 0 : store->fragments[fragment].arity;
        for (int choice = 0; choice < 2 * arity; choice++) {
            condition.literals[i] = literal_of(
                literal_fragment(store_operands(store, fragment)[choice / 2]), choice % 2);
            const double each = rule_worth(search, condition);
            best = each > worth ? condition.literals[i] : best;
            worth = max_double(worth, each);
        }
        condition.literals[i] = best;
    }
}
