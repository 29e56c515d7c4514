/*
 * Fits the constants of a sum. Steps of one number at a time seldom get from c - f to 9c - 5f, and
 * never to c / 7 - f / 7.
 */
#include <stdlib.h>
#include <string.h>

#include "discover/sum.h"
#include "discover/workshop.h"

enum {
    MOST_FITTED = 5, /* addends; longer sums are counts, whose factors are all alike */
    FINEST = 10,     /* the greatest that the least factor may be, which gives ratios in tenths */
    COARSEST = 12,   /* divisor, which reaches the days of a week and the months of a year */
};

typedef struct {
    int factors[MOST_FITTED];
    int divisor; /* of every addend, rounding down */
    double gain; /* the bits that its best test saves, less those of the constants */
} Fit;

typedef struct {
    Workshop *workshop;
    int count;
    int64_t values[MOST_FITTED][SAMPLE_SIZE];
} Addends;

static Fit judged(const Addends *addends, Fit fit)
{
    const Sample *sample = &addends->workshop->sample;
    int64_t *sums = addends->workshop->scratch;
    memset(sums, 0, (size_t)sample->count * sizeof *sums);
    fit.gain = -log2(fit.divisor);
    for (int a = 0; a < addends->count; a++) {
        const uint64_t factor = (uint64_t)fit.factors[a];
        const int64_t *values = addends->values[a];
        int64_t divided[SAMPLE_SIZE];
        if (fit.divisor > 1) {
            for (int i = 0; i < sample->count; i++)
                divided[i] = fit.divisor;
            term_apply(EXPRESSION_DIVIDE, values, divided, sample->count, divided);
            values = divided;
        }
        for (int i = 0; i < sample->count; i++)
            sums[i] = (int64_t)((uint64_t)sums[i] + factor * (uint64_t)values[i]);
        fit.gain -= log2(abs(fit.factors[a]));
    }
    fit.gain += histogram_appraise(sample, sums).saved;
    return fit;
}

static Fit better(Fit old, Fit fresh)
{
    return fresh.gain > old.gain ? fresh : old;
}

/* The fit with that size for one factor, which keeps its sign. */
static Fit resized(Fit fit, int addend, long size)
{
    const int kept = (int)(size < 1 ? 1 : size > INT16_MAX ? INT16_MAX : size);
    fit.factors[addend] = fit.factors[addend] < 0 ? -kept : kept;
    return fit;
}

/* Moves one factor in strides that double while that gains, and halve when it does not. */
static Fit climb(const Addends *addends, Fit fit, int addend, int stride)
{
    while (stride > 0 && search_goes_on(addends->workshop->search)) {
        const Fit before = fit;
        for (int way = 1; way >= -1 && fit.gain <= before.gain; way -= 2) {
            const Fit next = resized(before, addend, abs(before.factors[addend]) + way * stride);
            if (next.factors[addend] != before.factors[addend])
                fit = better(fit, judged(addends, next));
        }
        stride = fit.gain > before.gain ? min_int(2 * stride, INT16_MAX) : stride / 2;
    }
    return fit;
}

/* First the rough proportions, and then finer ones, as the least factor goes up one by one. */
static Fit best_fit(const Addends *addends, Fit best)
{
    int least = 0;
    for (int a = 0; a < addends->count; a++)
        best = climb(addends, best, a, abs(best.factors[a]));
    for (int a = 0; a < addends->count; a++)
        least = abs(best.factors[a]) < abs(best.factors[least]) ? a : least;
    for (int scale = 1; scale <= FINEST && search_goes_on(addends->workshop->search); scale++) {
        Fit fit = best;
        for (int a = 0; a < addends->count; a++)
            fit = resized(fit, a,
                          lround(scale * fabs((double)best.factors[a] / best.factors[least])));
        fit = judged(addends, fit);
        for (int a = 0; a < addends->count; a++)
            fit = a == least ? fit : climb(addends, fit, a, 1);
        best = better(best, fit);
    }
    return best;
}

static const Expression *expression_of(Search *search, const Sum *sum, const Fit *fit)
{
    const Expression *whole = term_leaf(search, EXPRESSION_CONSTANT, 0);
    for (int a = 0; a < sum->count; a++) {
        const Expression *factor = term_leaf(search, EXPRESSION_CONSTANT, abs(fit->factors[a]));
        const Expression *addend = sum->addends[a].term;
        if (fit->divisor > 1)
            addend = term_join(search, EXPRESSION_DIVIDE, addend,
                               term_leaf(search, EXPRESSION_CONSTANT, fit->divisor));
        whole = term_join(search, fit->factors[a] < 0 ? EXPRESSION_SUBTRACT : EXPRESSION_ADD, whole,
                          term_join(search, EXPRESSION_MULTIPLY, factor, addend));
    }
    return whole;
}

bool workshop_fit_factors(Workshop *workshop, const Term *term)
{
    Sum sum;
    sum_gather(&sum, workshop->search->names, term->expression, 1);
    if (sum.count < 2 || sum.count > MOST_FITTED)
        return false;
    Addends addends;
    addends.workshop = workshop;
    addends.count = sum.count;
    Fit grown = {.divisor = 1};
    for (int a = 0; a < sum.count; a++) {
        if (llabs(sum.addends[a].times) > INT16_MAX ||
            !term_values(&workshop->sample, sum.addends[a].term, addends.values[a]))
            return false;
        grown.factors[a] = (int)sum.addends[a].times;
    }
    grown = judged(&addends, grown);
    Fit best = best_fit(&addends, grown);
    for (Fit coarse = grown; ++coarse.divisor <= COARSEST;)
        best = better(best, judged(&addends, coarse));
    if (best.gain > grown.gain)
        workshop_add(workshop, expression_of(workshop->search, &sum, &best), term->price + 1,
                     term->from, term->moved);
    return true;
}
