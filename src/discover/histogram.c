#include "discover/histogram.h"

#include <stdlib.h>
#include <string.h>

/* Up to this span, counting is quicker than sorting. */
enum { COUNTED_SPAN = 4 * SAMPLE_SIZE };

/* Neighbouring values are pooled into this many cells, or each would only tell its own label. */
enum { CELLS = 24 };

/* Enough for the 400 years of the calendar. A remainder that matters shows in a few examples. */
enum { MOST_MODULUS = 512, MODULUS_EXAMPLES = 64 };

typedef struct {
    int64_t value;
    Counts counts;
} Bar;

static int by_value(const void *left, const void *right)
{
    const Bar *a = left;
    const Bar *b = right;
    return (a->value > b->value) - (a->value < b->value);
}

static Counts counts_with(Counts a, Counts b)
{
    return (Counts){{a.of[0] + b.of[0], a.of[1] + b.of[1]}};
}

static int sort_bars(Bar *bars, const Sample *sample, const int64_t *values)
{
    for (int i = 0; i < sample->count; i++)
        bars[i] = (Bar){values[i], {{!sample->sides[i], sample->sides[i]}}};
    qsort(bars, (size_t)sample->count, sizeof *bars, by_value);
    int count = 1;
    for (int i = 1; i < sample->count; i++) {
        if (bars[i].value == bars[count - 1].value)
            bars[count - 1].counts = counts_with(bars[count - 1].counts, bars[i].counts);
        else
            bars[count++] = bars[i];
    }
    return count;
}

static int count_bars(Bar *bars, const Sample *sample, const int64_t *values, int64_t least,
                      int span)
{
    Counts counts[COUNTED_SPAN];
    memset(counts, 0, (size_t)(span + 1) * sizeof *counts);
    for (int i = 0; i < sample->count; i++)
        counts[values[i] - least].of[sample->sides[i]]++;
    int count = 0;
    for (int i = 0; i <= span; i++)
        if (counts[i].of[0] || counts[i].of[1])
            bars[count++] = (Bar){least + i, counts[i]};
    return count;
}

/* Where no example says which threshold is meant, people mean the plainest. */
static int64_t plainest_above(int64_t low, int64_t high)
{
    if (low < 1 && high >= 0)
        return low < 0 ? 0 : 1;
    int64_t plainest = high;
    for (int64_t step = 5, times = 2; step < INT64_MAX / 10 && high - high % step > low && high > 0;
         step *= times, times = 7 - times)
        plainest = high - high % step;
    return plainest;
}

static void appraise_bars(Appraisal *appraisal, const Sample *sample, const Bar *bars, int count)
{
    const Counts all = sample->counts;
    Counts above = {{0}};
    Counts cell = {{0}};
    Counts best = {{0}};
    double most = 0;
    appraisal->told = bits_of_labels(all);
    for (int i = count - 1; i >= 0; i--) {
        above = counts_with(above, bars[i].counts);
        /* At the top, `==` says the same as `>=`, and at the bottom it says the opposite. */
        for (int equal = 1; equal >= 0; equal--) {
            const Counts holding = equal ? bars[i].counts : above;
            const double saved = bits_saved_roughly(all, holding);
            if (saved < most || (saved == most && (equal ? i > 0 || bars[i].value : i == 0)))
                continue;
            most = saved;
            best = holding;
            appraisal->equal = equal;
            appraisal->constant =
                equal || i == 0 ? bars[i].value : plainest_above(bars[i - 1].value, bars[i].value);
        }
        cell = counts_with(cell, bars[i].counts);
        if (i == 0 || (cell.of[0] + cell.of[1]) * CELLS >= sample->count) {
            appraisal->told -= bits_of_labels(cell);
            cell = (Counts){{0}};
        }
    }
    appraisal->saved = bits_saved(all, best);
    appraisal->told = max_double(appraisal->told, appraisal->saved);
}

Appraisal histogram_appraise(const Sample *sample, const int64_t *values)
{
    int64_t least = values[0];
    int64_t most = values[0];
    for (int i = 1; i < sample->count; i++) {
        least = values[i] < least ? values[i] : least;
        most = values[i] > most ? values[i] : most;
    }
    Appraisal appraisal = {.negative = least < 0, .span = (uint64_t)most - (uint64_t)least};
    Bar bars[SAMPLE_SIZE];
    const int count = appraisal.span < COUNTED_SPAN
                          ? count_bars(bars, sample, values, least, (int)appraisal.span)
                          : sort_bars(bars, sample, values);
    appraise_bars(&appraisal, sample, bars, count);
    sample->search->effort -= (appraisal.span < COUNTED_SPAN ? 8.0 : 64.0) * sample->count;
    return appraisal;
}

int histogram_modulus(const Sample *sample, const int64_t *values, Appraisal appraisal)
{
    uint32_t rare[MODULUS_EXAMPLES];
    const bool side = sample->counts.of[1] < sample->counts.of[0];
    int count = 0;
    for (int i = sample->count - 1; i >= 0 && count < MODULUS_EXAMPLES; i--)
        if (sample->sides[i] == side && (uint64_t)values[i] <= UINT32_MAX)
            rare[count++] = (uint32_t)values[i];
    int best = 0;
    double most = 0;
    for (int k = 2; k <= MOST_MODULUS && 2 * (uint64_t)k <= appraisal.span && !appraisal.negative;
         k++) {
        uint8_t residues[MOST_MODULUS];
        memset(residues, 0, (size_t)k);
        int pairs = 0;
        for (int i = 0; i < count; i++)
            pairs += residues[rare[i] % (uint32_t)k]++;
        sample->search->effort -= 2 * count;
        /* The pairs with equal residues beyond those of chance, in standard errors. */
        const double expected = count * (count - 1) / (2.0 * k);
        const double surplus = (pairs - expected) / sqrt(expected + 1);
        best = surplus > most ? k : best;
        most = max_double(most, surplus);
    }
    return best;
}
