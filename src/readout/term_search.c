#include "readout/term_search.h"

#include <math.h>

double term_usual_price(const Examples *examples)
{
    return log(2.0 * examples->attributes);
}

void term_search_count(TermSearch *search)
{
    for (int side = 0; side < 2; side++)
        search->totals[side] =
            examples_in_both(search->examples, &search->sides[side], &search->sides[side]);
}

int term_tests(const FragmentStore *store, const Term *term)
{
    int tests = 0;
    for (int i = 0; i < term->length; i++)
        tests += store->fragments[literal_fragment(term->literals[i])].leaves;
    return tests;
}

void term_narrow(const TermSearch *search, const Term *term, ExampleSet within[2], int counts[2])
{
    for (int b = 0; b < search->examples->batches; b++) {
        BatchBits rows = batch_first(BATCH_SIZE);
        for (int i = 0; i < term->length; i++)
            rows = batch_and(
                rows, batch_flip_if(search->values[literal_fragment(term->literals[i])].batches[b],
                                    literal_negated(term->literals[i])));
        for (int side = 0; side < 2; side++)
            within[side].batches[b] = batch_and(rows, search->sides[side].batches[b]);
    }
    for (int side = 0; side < 2; side++)
        counts[side] = examples_in_both(search->examples, &within[side], &within[side]);
}

static double log_likelihood(double ones, double zeros)
{
    return (ones > 0 ? ones * log(ones / (ones + zeros)) : 0) +
           (zeros > 0 ? zeros * log(zeros / (ones + zeros)) : 0);
}

double term_worth_of(const TermSearch *search, const int counts[2], int tests)
{
    const int *totals = search->totals;
    const double cost = tests * search->price;
    if (search->currency == IN_ROWS)
        return counts[1] - counts[0] - cost;
    if ((int64_t)counts[1] * totals[0] <= (int64_t)counts[0] * totals[1])
        return -cost;
    return log_likelihood(counts[1], counts[0]) +
           log_likelihood(totals[1] - counts[1], totals[0] - counts[0]) -
           log_likelihood(totals[1], totals[0]) - cost;
}

double term_worth(const TermSearch *search, const Term *term)
{
    ExampleSet within[2];
    int counts[2];
    term_narrow(search, term, within, counts);
    return term_worth_of(search, counts, term_tests(search->store, term));
}

/* The term with the best test added, if that is worth more than `*worth`. */
static void try_additions(const TermSearch *search, Term term, Term *best, double *worth)
{
    const Examples *examples = search->examples;
    ExampleSet within[2];
    int counts[2];
    term_narrow(search, &term, within, counts);
    const int tests = term_tests(search->store, &term) + 1;
    for (int a = 0; term.length < LONGEST_TERM && a < examples->attributes; a++) {
        const int passing[2] = {examples_in_both(examples, &within[0], &search->values[a]),
                                examples_in_both(examples, &within[1], &search->values[a])};
        const int failing[2] = {counts[0] - passing[0], counts[1] - passing[1]};
        const bool negated = (int64_t)passing[1] * counts[0] < (int64_t)passing[0] * counts[1];
        const double each = term_worth_of(search, negated ? failing : passing, tests);
        if (each <= *worth + 1e-9)
            continue;
        *worth = each;
        *best = term;
        best->literals[best->length++] = literal_of(a, negated);
    }
}

double term_polish(const TermSearch *search, Term *term)
{
    double worth = term->length ? term_worth(search, term) : -(double)INFINITY;
    for (double before = NAN; worth != before;) {
        const Term start = *term;
        before = worth;
        try_additions(search, start, term, &worth);
        for (int i = 0; i < start.length && worth == before; i++) {
            Term shorter = start;
            shorter.literals[i] = shorter.literals[--shorter.length];
            if (shorter.length && term_worth(search, &shorter) > worth) {
                worth = term_worth(search, &shorter);
                *term = shorter;
            }
            try_additions(search, shorter, term, &worth);
        }
    }
    return worth;
}
