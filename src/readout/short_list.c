#include "readout/short_list.h"

#include <math.h>
#include <string.h>

enum { STARTS = 3 };

typedef struct {
    const Candidates *candidates;
    ExampleSet left[2]; /* of each class, that no term matches yet */
    int totals[2];
    double price; /* of a test, in log-likelihood */
} Search;

bool examples_of_rows(Examples *examples, const Split *split, const int *rows, int count)
{
    const int attributes = split->encoding.count;
    *examples = (Examples){attributes, (count + BATCH_SIZE - 1) / BATCH_SIZE, .inputs = NULL};
    if (!RESIZE(examples->inputs, 0, examples->batches * attributes + WORD_BITS))
        return false;
    for (int b = 0; b < examples->batches; b++)
        encoded_gather(&split->train, rows + b * BATCH_SIZE,
                       min_int(BATCH_SIZE, count - b * BATCH_SIZE),
                       examples->inputs + b * attributes);
    return true;
}

void examples_label(Examples *examples, const Split *split, const int *rows, int count, int task)
{
    memset(examples->classes, 0, sizeof examples->classes);
    for (int i = 0; i < count; i++) {
        const int8_t label = encoded_labels(&split->train, rows[i])[task];
        if (label != NO_LABEL)
            bits_set(examples->classes[label].batches[i / BATCH_SIZE].words, i % BATCH_SIZE);
    }
}

static double log_likelihood(double ones, double zeros)
{
    return (ones > 0 ? ones * log(ones / (ones + zeros)) : 0) +
           (zeros > 0 ? zeros * log(zeros / (ones + zeros)) : 0);
}

/* What telling these rows from the rest is worth, less the price of the tests. */
static double worth_of(const Search *search, int ones, int zeros, int tests)
{
    const int *totals = search->totals;
    if ((int64_t)ones * totals[0] <= (int64_t)zeros * totals[1])
        return -tests * search->price;
    return log_likelihood(ones, zeros) + log_likelihood(totals[1] - ones, totals[0] - zeros) -
           log_likelihood(totals[1], totals[0]) - tests * search->price;
}

static int tests_of(const Search *search, const Term *term)
{
    int tests = 0;
    for (int i = 0; i < term->length; i++)
        tests += search->candidates->store.fragments[literal_fragment(term->literals[i])].leaves;
    return tests;
}

/* Fills in the rows of each class that are left and that the term matches, and counts them. */
static void narrow(const Search *search, const Term *term, ExampleSet within[2], int counts[2])
{
    const Examples *examples = search->candidates->examples;
    for (int class = 0; class < 2; class ++) {
        counts[class] = 0;
        for (int b = 0; b < examples->batches; b++) {
            BatchBits rows = search->left[class].batches[b];
            for (int i = 0; i < term->length; i++)
                rows = batch_and(
                    rows,
                    batch_flip_if(
                        search->candidates->values[literal_fragment(term->literals[i])].batches[b],
                        literal_negated(term->literals[i])));
            within[class].batches[b] = rows;
            counts[class] += batch_count(rows);
        }
    }
}

static double worth_of_term(const Search *search, const Term *term)
{
    ExampleSet within[2];
    int counts[2];
    narrow(search, term, within, counts);
    return worth_of(search, counts[1], counts[0], tests_of(search, term));
}

/* The term with the best test added, if that is worth more than `*worth`. */
static void try_additions(const Search *search, Term term, Term *best, double *worth)
{
    const Examples *examples = search->candidates->examples;
    ExampleSet within[2];
    int counts[2];
    narrow(search, &term, within, counts);
    const int tests = tests_of(search, &term) + 1;
    for (int a = 0; term.length < LONGEST_TERM && a < examples->attributes; a++) {
        const int ones = examples_in_both(examples, &within[1], &search->candidates->values[a]);
        const int zeros = examples_in_both(examples, &within[0], &search->candidates->values[a]);
        const bool negated = (int64_t)ones * counts[0] < (int64_t)zeros * counts[1];
        const double each = worth_of(search, negated ? counts[1] - ones : ones,
                                     negated ? counts[0] - zeros : zeros, tests);
        if (each <= *worth + 1e-9)
            continue;
        *worth = each;
        *best = term;
        best->literals[best->length++] = literal_of(a, negated);
    }
}

/* Adds, drops and swaps tests for as long as that helps. */
static double polish(const Search *search, Term *term)
{
    double worth = term->length ? worth_of_term(search, term) : -(double)INFINITY;
    for (double before = NAN; worth != before;) {
        const Term start = *term;
        before = worth;
        try_additions(search, start, term, &worth);
        for (int i = 0; i < start.length && worth == before; i++) {
            Term shorter = start;
            shorter.literals[i] = shorter.literals[--shorter.length];
            if (shorter.length && worth_of_term(search, &shorter) > worth) {
                worth = worth_of_term(search, &shorter);
                *term = shorter;
            }
            try_additions(search, shorter, term, &worth);
        }
    }
    return worth;
}

/* So that each test of an AND can be dropped by itself. */
static Term flattened(const FragmentStore *store, const Term *term)
{
    Term flat = {.length = 0};
    for (int i = 0; i < term->length; i++) {
        const Fragment *fragment = &store->fragments[literal_fragment(term->literals[i])];
        const bool plain = fragment->op == OP_AND && !literal_negated(term->literals[i]) &&
                           fragment->arity == fragment->leaves;
        for (int j = 0; j < (plain ? fragment->arity : 1) && flat.length < LONGEST_TERM; j++)
            flat.literals[flat.length++] =
                plain ? store_operands(store, literal_fragment(term->literals[i]))[j]
                      : term->literals[i];
    }
    return flat;
}

static double find_term(const Search *search, Term *best)
{
    const Candidates *candidates = search->candidates;
    double worths[MOST_CANDIDATES] = {0};
    for (int i = 0; i < candidates->count; i++)
        worths[i] = worth_of(
            search,
            examples_in_both(candidates->examples, &candidates->matched[i], &search->left[1]),
            examples_in_both(candidates->examples, &candidates->matched[i], &search->left[0]),
            tests_of(search, &candidates->terms[i]));
    *best = (Term){.length = 0};
    double most = polish(search, best);
    for (int start = 0; start < min_int(STARTS, candidates->count); start++) {
        int leader = 0;
        for (int i = 0; i < candidates->count; i++)
            leader = worths[i] > worths[leader] ? i : leader;
        worths[leader] = -(double)INFINITY;
        Term term = flattened(&candidates->store, &candidates->terms[leader]);
        const double worth = polish(search, &term);
        *best = worth > most ? term : *best;
        most = fmax(most, worth);
    }
    return most;
}

/* Laplace's estimate. */
static float chance_of(const int counts[2])
{
    return ((float)counts[1] + 0.5F) / (float)(counts[0] + counts[1] + 1);
}

bool short_list_find(ShortList *list, FragmentStore *store, const RuleBook *book,
                     const Examples *examples)
{
    Candidates *candidates = candidates_new(book, examples);
    if (!candidates)
        return false;
    Search search = {candidates,
                     {examples->classes[0], examples->classes[1]},
                     .price = log(2.0 * examples->attributes)};
    for (int class = 0; class < 2; class ++)
        search.totals[class] = examples_in_both(examples, &search.left[class], &search.left[class]);
    Term term;
    for (list->count = 0; list->count < LONGEST_SHORT_LIST && search.totals[1] > 0;) {
        const double worth = find_term(&search, &term);
        ExampleSet within[2];
        int counts[2];
        narrow(&search, &term, within, counts);
        /* A rule is the best of many, on cuts that these labels chose, so it must clear a bar
         * unless it settles all. The first must also show that there is anything to find. */
        const bool settles = counts[0] == 0 && counts[1] == search.totals[1];
        if (worth <=
                (settles ? 0 : log(search.totals[0] + search.totals[1]) / (list->count ? 3 : 1)) ||
            2 * counts[1] < counts[0])
            break;
        for (int i = 0; i < 2 * examples->batches; i++)
            search.left[i % 2].batches[i / 2] =
                batch_xor(search.left[i % 2].batches[i / 2], within[i % 2].batches[i / 2]);
        for (int i = 0; i < term.length; i++)
            term.literals[i] = literal_of(
                store_import(store, &candidates->store, literal_fragment(term.literals[i])),
                literal_negated(term.literals[i]));
        search.totals[0] -= counts[0];
        search.totals[1] -= counts[1];
        list->chances[list->count] = chance_of(counts);
        list->terms[list->count++] = term;
    }
    list->chances[list->count] = chance_of(search.totals);
    candidates_free(candidates);
    return !store->failed;
}

void short_list_apply(const ShortList *list, const BatchBits *values, int firsts[BATCH_SIZE])
{
    for (int i = 0; i < BATCH_SIZE; i++)
        firsts[i] = list->count;
    for (int t = list->count - 1; t >= 0; t--) {
        const BatchBits matched = conjunction_value(values, list->terms[t].literals,
                                                    list->terms[t].length, batch_first(BATCH_SIZE));
        for (int i = 0; i < BATCH_SIZE; i++)
            firsts[i] = bits_get(matched.words, i) ? t : firsts[i];
    }
}
