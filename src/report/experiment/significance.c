#include "report/experiment/significance.h"

#include <math.h>
#include <stdlib.h>

#include "base/must.h"
#include "base/statistics.h"

enum { MOST_EXACT_PAIRS = 200 };
#define ROUNDING 1e-10 /* differences that are nearer than this are equal */

Interval median_interval(const double *sorted, int count)
{
    /* The number of values below the median is binomial, so cut off both of its tails. */
    double log_chance = -count * log(2);
    double tail = 0;
    int outside = 0;
    for (; (tail += exp(log_chance)) <= SIGNIFICANT / 2; outside++)
        log_chance += log((double)(count - outside) / (outside + 1));
    return outside ? (Interval){sorted[outside - 1], sorted[count - outside]}
                   : (Interval){NAN, NAN};
}

/* Abramowitz and Stegun's 26.7.3 and 26.7.4, which are exact for whole degrees of freedom. */
double student_p(double t, int degrees)
{
    const double angle = atan(fabs(t) / sqrt(degrees));
    const bool odd = degrees % 2;
    double term = odd ? cos(angle) : 1;
    double sum = 0;
    for (int power = odd; power <= degrees - 2; power += 2) {
        sum += term;
        term *= cos(angle) * cos(angle) * (power + 1) / (power + 2);
    }
    return fmax(0, 1 - (odd ? (angle + sin(angle) * sum) / acos(0) : sin(angle) * sum));
}

Interval mean_interval(const double *values, int count)
{
    if (count < FEWEST_FOR_A_VERDICT)
        return (Interval){NAN, NAN};
    Interval t = {0, 16};
    while (t.high - t.low > 1e-9) {
        const double middle = (t.low + t.high) / 2;
        *(student_p(middle, count - 1) > SIGNIFICANT ? &t.low : &t.high) = middle;
    }
    const double mean = sample_mean(values, count);
    const double error = sample_deviation(values, count) / sqrt(count);
    return (Interval){mean - t.high * error, mean + t.high * error};
}

static int by_magnitude(const void *a, const void *b)
{
    return compare_numbers(fabs(*(const double *)a), fabs(*(const double *)b));
}

/* The chance of a rank sum up to `sum`, if each sign is a coin toss. All are doubled, to be whole.
 */
static double exact_tail(const int *ranks, int count, int sum)
{
    double *chances = must_alloc((size_t)sum + 1, sizeof *chances);
    chances[0] = 1;
    for (int i = 0; i < count; i++)
        for (int total = sum; total >= 0; total--)
            chances[total] =
                (chances[total] + (total >= ranks[i] ? chances[total - ranks[i]] : 0)) / 2;
    double tail = 0;
    for (int total = 0; total <= sum; total++)
        tail += chances[total];
    free(chances);
    return tail;
}

static double normal_tail(const int *ranks, int count, int sum)
{
    double mean = 0;
    double variance = 0;
    for (int i = 0; i < count; i++) {
        mean += ranks[i] / 2.0;
        variance += (double)ranks[i] * ranks[i] / 4;
    }
    return erfc((mean - sum) / sqrt(2 * variance)) / 2;
}

SignedRanks wilcoxon_test(const double *differences, int count)
{
    double *sorted = must_alloc((size_t)count, sizeof *sorted);
    int *doubled_ranks = must_alloc((size_t)count, sizeof *doubled_ranks);
    SignedRanks test = {0};
    for (int i = 0; i < count; i++)
        if (fabs(differences[i]) > ROUNDING)
            sorted[test.pairs++] = differences[i];
    qsort(sorted, (size_t)test.pairs, sizeof *sorted, by_magnitude);
    for (int first = 0, end = 0; first < test.pairs; first = end) {
        while (end < test.pairs && fabs(sorted[end]) <= fabs(sorted[first]) + ROUNDING)
            end++;
        for (int i = first; i < end; i++) {
            doubled_ranks[i] = first + end + 1;
            *(sorted[i] > 0 ? &test.above : &test.below) += doubled_ranks[i] / 2.0;
        }
    }
    const int sum = (int)(2 * fmin(test.above, test.below));
    test.p = fmin(1, 2 * (test.pairs <= MOST_EXACT_PAIRS ? exact_tail : normal_tail)(
                             doubled_ranks, test.pairs, sum));
    free(sorted);
    free(doubled_ranks);
    return test;
}

int wilcoxon_pairs_needed(int tests)
{
    int pairs = FEWEST_FOR_A_VERDICT;
    while (ldexp(tests, 1 - pairs) >= SIGNIFICANT)
        pairs++;
    return pairs;
}

void holm_adjust(double *p, int count)
{
    double *raw = must_copy(p, (size_t)count, sizeof *p);
    double *scaled = must_alloc((size_t)count, sizeof *scaled);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            scaled[i] += raw[j] >= raw[i] ? raw[i] : 0;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            if (raw[j] <= raw[i])
                p[i] = fmin(1, fmax(p[i], scaled[j]));
    free(raw);
    free(scaled);
}
