#include "tables/readout/trends.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ROWS = 32000 };

#define LEVEL 0.05

/* Added to each variance, since a few rare rows can be far luckier than a normal law allows. */
#define SPARSENESS 1.0

typedef struct {
    double sum, squares, among_ones;
} TrendSums;

static void tally_row(TrendSums *tallies, const Trends *trends, const Split *split, int row,
                      bool label)
{
    for (int a = 0, value = 0; a < split->encoding.count; a++) {
        value += bits_get(encoded_row(&split->train, row), a);
        if (a + 1 < split->encoding.count && trends->of_attribute[a + 1] == trends->of_attribute[a])
            continue;
        TrendSums *tally = &tallies[trends->of_attribute[a]];
        *tally = (TrendSums){tally->sum + value, tally->squares + value * value,
                             tally->among_ones + label * value};
        value = 0;
    }
}

/* The rows of one unit are not independent, so only the first counts. */
static void measure_site(Trends *trends, const Split *split, int site, TrendSums *tallies,
                         int *seen)
{
    const EncodedRows *train = &split->train;
    const int count = min_int(train->count, MOST_ROWS);
    double rows = 0;
    double ones = 0;
    for (int i = 0; i < count; i++) {
        const int row = spread_index(i, count, train->count);
        const int8_t label = encoded_labels(train, row)[site];
        if (label == NO_LABEL || seen[encoded_unit(train, row)] == site + 1)
            continue;
        seen[encoded_unit(train, row)] = site + 1;
        rows++;
        ones += label;
        tally_row(tallies, trends, split, row, label);
    }
    for (int i = 0; i < trends->count; i++) {
        const double spread = tallies[i].squares - tallies[i].sum * tallies[i].sum / rows;
        if (rows > 1)
            trends->items[site * trends->count + i] =
                (Trend){tallies[i].among_ones - ones * tallies[i].sum / rows,
                        spread * ones * (rows - ones) / rows / (rows - 1)};
        tallies[i] = (TrendSums){0};
    }
}

bool trends_measure(Trends *trends, const Split *split)
{
    const Test *tests = split->encoding.tests;
    *trends = (Trends){.sites = split->train.tasks};
    if (!RESIZE(trends->of_attribute, 0, split->encoding.count))
        return false;
    for (int a = 0; a < split->encoding.count; a++) {
        trends->count += a == 0 || tests[a].column != tests[a - 1].column ||
                         tests[a].kind != TEST_AT_MOST || tests[a - 1].kind != TEST_AT_MOST;
        trends->of_attribute[a] = trends->count - 1;
    }
    TrendSums *tallies = calloc((size_t)trends->count + 1, sizeof *tallies);
    int *seen = calloc((size_t)split->train.count, sizeof *seen);
    const bool ok = tallies && seen && RESIZE(trends->items, 0, trends->sites * trends->count);
    for (int site = 0; ok && site < trends->sites; site++)
        measure_site(trends, split, site, tallies, seen);
    free(tallies);
    free(seen);
    return ok;
}

void trends_free(Trends *trends)
{
    free(trends->of_attribute);
    free(trends->items);
}

static Trend sum_of(const Trends *trends, int trend, TaskSet sites)
{
    Trend sum = {0, 1e-9};
    for (int site = task_set_first(sites); site != NO_TASK; site = task_set_after(sites, site)) {
        sum.score += trends->items[site * trends->count + trend].score;
        sum.variance += trends->items[site * trends->count + trend].variance;
    }
    return sum;
}

static double log_choices(int from, int taken)
{
    double sum = 0;
    for (int i = 0; i < taken; i++)
        sum += log((double)(from - i) / (i + 1));
    return sum;
}

bool trends_differ(const Trends *trends, int attribute, TaskSet some, TaskSet others, bool picked)
{
    const int size = task_set_count(some);
    const double choices = log(trends->count) + log_choices(trends->sites, size) +
                           log_choices(trends->sites - size, task_set_count(others));
    for (int trend = 0; trend < trends->count; trend++) {
        if (attribute != ANY_ATTRIBUTE && trend != trends->of_attribute[attribute])
            continue;
        const Trend a = sum_of(trends, trend, some);
        const Trend b = sum_of(trends, trend, others);
        const double share = task_set_is_empty(others) ? 0 : a.variance / (a.variance + b.variance);
        const double excess = a.score - share * (a.score + b.score);
        const double p = erfc(fabs(excess) / sqrt(2 * (a.variance * (1 - share) + SPARSENESS)));
        if (log(p) + picked * choices < log(LEVEL))
            return true;
    }
    return false;
}
