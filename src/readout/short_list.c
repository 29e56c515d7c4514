#include "readout/short_list.h"

#include <math.h>
#include <string.h>

#include "readout/term_search.h"

enum { STARTS = 3 };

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

static double find_term(const TermSearch *search, const Candidates *candidates, Term *best)
{
    double worths[MOST_CANDIDATES] = {0};
    for (int i = 0; i < candidates->count; i++) {
        const int counts[2] = {
            examples_in_both(search->examples, &candidates->matched[i], &search->sides[0]),
            examples_in_both(search->examples, &candidates->matched[i], &search->sides[1])};
        worths[i] = term_worth_of(search, counts, term_tests(search->store, &candidates->terms[i]));
    }
    *best = (Term){.length = 0};
    double most = term_polish(search, best);
    for (int start = 0; start < min_int(STARTS, candidates->count); start++) {
        int leader = 0;
        for (int i = 0; i < candidates->count; i++)
            leader = worths[i] > worths[leader] ? i : leader;
        worths[leader] = -(double)INFINITY;
        Term term = flattened(&candidates->store, &candidates->terms[leader]);
        const double worth = term_polish(search, &term);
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
    TermSearch search = {examples,
                         &candidates->store,
                         candidates->values,
                         {examples->classes[0], examples->classes[1]},
                         .price = term_usual_price(examples)};
    term_search_count(&search);
    Term term;
    for (list->count = 0; list->count < LONGEST_SHORT_LIST && search.totals[1] > 0;) {
        const double worth = find_term(&search, candidates, &term);
        ExampleSet within[2];
        int counts[2];
        term_narrow(&search, &term, within, counts);
        /* A rule is the best of many, on cuts that these labels chose, so it must clear a bar
         * unless it settles all. The first must also show that there is anything to find. */
        const bool settles = counts[0] == 0 && counts[1] == search.totals[1];
        if (worth <=
                (settles ? 0 : log(search.totals[0] + search.totals[1]) / (list->count ? 3 : 1)) ||
            2 * counts[1] < counts[0])
            break;
        for (int i = 0; i < 2 * examples->batches; i++)
            search.sides[i % 2].batches[i / 2] =
                batch_xor(search.sides[i % 2].batches[i / 2], within[i % 2].batches[i / 2]);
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

void terms_first_holding(const Term *terms, int count, const BatchBits *values,
                         int firsts[BATCH_SIZE])
{
    for (int i = 0; i < BATCH_SIZE; i++)
        firsts[i] = count;
    for (int t = count - 1; t >= 0; t--) {
        const BatchBits matched =
            conjunction_value(values, terms[t].literals, terms[t].length, batch_first(BATCH_SIZE));
        for (int i = 0; i < BATCH_SIZE; i++)
            firsts[i] = bits_get(matched.words, i) ? t : firsts[i];
    }
}
