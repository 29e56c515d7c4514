/*
 * The first cuts go where they separate the labels best. A column may matter only together with
 * another, so the rest halve the longest stretches of rows whose labels are still mixed.
 */
#include "tables/dataset/thresholds.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "base/statistics.h"
#include "tables/data/date.h"

enum { MOST_SAMPLED = 2000, SUPERVISED_CUTS = 2 };

typedef struct {
    double value;
    const int8_t *labels;
} LabelledValue;

/* Points from `start` up to `end`, and the best place to cut them: before `cut`. */
typedef struct {
    int start, end;
    int cut; /* 0 until it is appraised */
    double merit;
} Uncut;

typedef struct {
    int labelled[MAX_TASKS], positive[MAX_TASKS];
} Labelling;

static int by_value(const void *a, const void *b)
{
    return compare_numbers(((const LabelledValue *)a)->value, ((const LabelledValue *)b)->value);
}

static void count_point(Labelling *tally, const LabelledValue *point, int tasks, int weight)
{
    for (int task = 0; task < tasks; task++) {
        tally->labelled[task] += weight * (point->labels[task] != NO_LABEL);
        tally->positive[task] += weight * (point->labels[task] == 1);
    }
}

/* Gini's impurity, times the number of rows, summed over the tasks. */
static double impurity(const Labelling *tally, int tasks)
{
    double sum = 0;
    for (int task = 0; task < tasks; task++)
        sum += (double)tally->positive[task] * (tally->labelled[task] - tally->positive[task]) /
               max_int(tally->labelled[task], 1);
    return sum;
}

static void appraise(Uncut *stretch, const LabelledValue *points, int tasks, bool supervised)
{
    Labelling below = {{0}, {0}};
    Labelling above = below;
    for (int i = stretch->start; i < stretch->end; i++)
        count_point(&above, &points[i], tasks, 1);
    const double mixed = impurity(&above, tasks);
    stretch->merit = 0;
    for (int cut = stretch->start + 1; cut < stretch->end; cut++) {
        count_point(&below, &points[cut - 1], tasks, 1);
        count_point(&above, &points[cut - 1], tasks, -1);
        if (points[cut].value == points[cut - 1].value)
            continue;
        const double balance = (double)min_int(cut - stretch->start, stretch->end - cut) /
                               (stretch->end - stretch->start);
        const double merit = supervised ? mixed - impurity(&below, tasks) -
                                              impurity(&above, tasks) + 1e-6 * balance * mixed
                                        : mixed * balance;
        if (merit <= stretch->merit)
            continue;
        stretch->merit = merit;
        stretch->cut = cut;
    }
}

/* The number of fewest digits near the middle, so that a test reads as it computes. */
static double round_between(double low, double high)
{
    const double middle = low / 2 + high / 2;
    for (int digits = 1; digits <= 15; digits++) {
        char text[32];
        double rounded;
        snprintf(text, sizeof text, "%.*g", digits, middle);
        if ((number_parse(text, '.', &rounded) || number_parse(text, ',', &rounded)) &&
            fabs(rounded - middle) <= (high / 2 - low / 2) / 25 && rounded < high)
            return rounded;
    }
    return low;
}

typedef double Between(double low, double high);

/* No cut is infinite. */
static double cut_between(Between *between, double low, double high)
{
    if (isinf(low))
        return isinf(high) ? 0 : floor(high - fmax(1, fabs(high) * 1e-3));
    return isinf(high) ? low : between(low, high);
}

static int cut_points(const LabelledValue *points, int count, int tasks, int most, Between *between,
                      double *cuts)
{
    Uncut stretches[MAX_THRESHOLDS + 1] = {{0, count, 0, 0}};
    int made = 0;
    while (made < most) {
        Uncut *best = stretches;
        for (int i = 0; i <= made; i++) {
            if (!stretches[i].cut || made == SUPERVISED_CUTS)
                appraise(&stretches[i], points, tasks, made < SUPERVISED_CUTS);
            best = stretches[i].merit > best->merit ? &stretches[i] : best;
        }
        if (best->merit == 0)
            break;
        cuts[made++] = cut_between(between, points[best->cut - 1].value, points[best->cut].value);
        stretches[made] = (Uncut){best->cut, best->end, 0, 0};
        *best = (Uncut){best->start, best->cut, 0, 0};
    }
    sample_sort(cuts, made);
    return made;
}

static int cut_evenly(const LabelledValue *points, int count, int most, Between *between,
                      double *cuts)
{
    int made = 0;
    for (int i = 1; i <= most && count > 1; i++) {
        const int cut = max_int(1, i * count / (most + 1));
        if (points[cut - 1].value < points[cut].value &&
            (!made || cuts[made - 1] < points[cut - 1].value))
            cuts[made++] = cut_between(between, points[cut - 1].value, points[cut].value);
    }
    return made;
}

int thresholds_choose(Training training, int column, int most, double *cuts)
{
    const Dataset *dataset = training.dataset;
    const int sampled = min_int(training.count, MOST_SAMPLED);
    LabelledValue *points = calloc((size_t)sampled + 1, sizeof *points);
    if (!points)
        return -1;
    int count = 0;
    for (int i = 0; i < sampled; i++) {
        const int row = training.rows[spread_index(i, sampled, training.count)];
        points[count] = (LabelledValue){dataset->table.columns[column].numbers[row],
                                        dataset_labels(dataset, row) + max_int(training.task, 0)};
        count += !isnan(points[count].value);
    }
    qsort(points, (size_t)count, sizeof *points, by_value);
    Between *between =
        dataset->table.columns[column].type == TYPE_DATE ? date_between : round_between;
    int made = cut_points(points, count, training.task == NO_TASK ? dataset->tasks : 1, most,
                          between, cuts);
    /* The sample may have missed a rare class altogether, and then only the values can guide. */
    if (made == 0 && sampled < training.count)
        made = cut_evenly(points, count, most, between, cuts);
    free(points);
    return made;
}
