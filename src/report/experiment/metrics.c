#include "report/experiment/metrics.h"

#include <math.h>
#include <stdlib.h>

#include "base/must.h"

enum { CALIBRATION_BINS = 10 };

typedef struct {
    float chance;
    bool positive;
    int fold;
} Forecast;

static int by_falling_chance(const void *left, const void *right)
{
    return compare_numbers(((const Forecast *)right)->chance, ((const Forecast *)left)->chance);
}

/* Equal chances are taken together, so their order does not matter. */
RankQuality metrics_rank(const Forecasts *forecasts, int task)
{
    Forecast *ranked = must_alloc((size_t)forecasts->rows + 1, sizeof *ranked);
    int count = 0;
    int folds = 0;
    for (int row = 0; row < forecasts->rows; row++) {
        const size_t cell = (size_t)row * (size_t)forecasts->tasks + (size_t)task;
        folds = max_int(folds, forecasts->folds[row] + 1);
        if (forecasts->labels[cell] != NO_LABEL)
            ranked[count++] = (Forecast){forecasts->chances[cell], forecasts->labels[cell],
                                         forecasts->folds[row]};
    }
    qsort(ranked, (size_t)count, sizeof *ranked, by_falling_chance);
    double(*seen)[2] = must_alloc((size_t)folds + 1, sizeof *seen);
    double ones = 0;
    double ordered = 0;
    double precisions = 0;
    for (int first = 0, end = 0; first < count; first = end) {
        const double before = ones;
        /* A tie counts half: once without the ones of equal chance, and once with them. */
        for (; end < count && ranked[end].chance == ranked[first].chance; end++)
            ordered += !ranked[end].positive * seen[ranked[end].fold][1] / 2;
        for (int i = first; i < end; i++) {
            seen[ranked[i].fold][ranked[i].positive]++;
            ones += ranked[i].positive;
        }
        for (int i = first; i < end; i++)
            ordered += !ranked[i].positive * seen[ranked[i].fold][1] / 2;
        precisions += (ones - before) * ones / end;
    }
    double pairs = 0;
    for (int fold = 0; fold < folds; fold++)
        pairs += seen[fold][0] * seen[fold][1];
    free(seen);
    free(ranked);
    return (RankQuality){ordered / pairs, precisions / ones};
}

static void add_ranking(json_t *class, const Forecasts *forecasts, int task)
{
    const RankQuality ranking = metrics_rank(forecasts, task);
    json_object_set_new(class, "auc", json_figure(ranking.auc));
    json_object_set_new(class, "average_precision", json_figure(ranking.average_precision));
}

/* Of the classes that have a figure. */
static double mean_of(const json_t *classes, const char *key)
{
    double sum = 0;
    int count = 0;
    for (int i = 0; i < json_count(classes); i++) {
        count += json_is_number(json_object_get(json_item(classes, i), key));
        sum += json_number_value(json_object_get(json_item(classes, i), key));
    }
    return sum / count;
}

typedef struct {
    double answers, loss;
    double surplus[CALIBRATION_BINS]; /* of confidence over being right */
    double outcomes[MAX_TASKS][2][2]; /* by task, truth and answer */
} Totals;

static void add_answer(Totals *totals, double of_truth, double confidence, bool right)
{
    totals->answers++;
    totals->loss -= log(fmax(1e-6, of_truth));
    totals->surplus[clamp_int((int)(confidence * CALIBRATION_BINS), 0, CALIBRATION_BINS - 1)] +=
        confidence - right;
}

static void add_row(Totals *totals, const Forecasts *forecasts, size_t row)
{
    const float *chances = forecasts->chances + row * (size_t)forecasts->tasks;
    const int8_t *labels = forecasts->labels + row * (size_t)forecasts->tasks;
    int best = 0;
    for (int task = 0; task < forecasts->tasks; task++)
        best = chances[task] > chances[best] ? task : best;
    for (int task = 0; task < forecasts->tasks; task++) {
        const double chance = chances[task];
        const bool answer = forecasts->multiclass ? task == best : chance > 0.5;
        if (labels[task] == NO_LABEL)
            continue;
        totals->outcomes[task][labels[task]][answer]++;
        if (!forecasts->multiclass)
            add_answer(totals, labels[task] ? chance : 1 - chance, fmax(chance, 1 - chance),
                       answer == labels[task]);
        else if (labels[task])
            add_answer(totals, chance, chances[best], answer);
    }
}

void metrics_add(json_t *document, const Forecasts *forecasts)
{
    const json_t *classes = json_object_get(document, "classes");
    Totals totals = {0};
    for (size_t row = 0; row < (size_t)forecasts->rows; row++)
        add_row(&totals, forecasts, row);
    double commonest = 0;
    for (int task = 0; task < forecasts->tasks; task++) {
        double(*counts)[2] = totals.outcomes[task];
        const double sizes[2] = {counts[0][0] + counts[0][1], counts[1][0] + counts[1][1]};
        json_t *class = json_item(classes, task);
        add_ranking(class, forecasts, task);
        json_object_set_new(
            class, "f1", json_figure(2 * counts[1][1] / (sizes[1] + counts[1][1] + counts[0][1])));
        json_object_set_new(class, "balanced_accuracy",
                            json_figure((counts[0][0] / sizes[0] + counts[1][1] / sizes[1]) / 2));
        commonest = forecasts->multiclass ? fmax(commonest, sizes[1])
                                          : commonest + fmax(sizes[0], sizes[1]);
    }
    double miscalibration = 0;
    for (int bin = 0; bin < CALIBRATION_BINS; bin++)
        miscalibration += fabs(totals.surplus[bin]);
    json_object_update_new(
        document,
        json_pack(
            "{so so so so so so so}", "balanced_accuracy",
            json_figure(mean_of(classes, forecasts->multiclass ? "recall" : "balanced_accuracy")),
            "f1", json_figure(mean_of(classes, "f1")), "auc", json_figure(mean_of(classes, "auc")),
            "average_precision", json_figure(mean_of(classes, "average_precision")), "log_loss",
            json_figure(totals.loss / totals.answers), "calibration_error",
            json_figure(miscalibration / totals.answers), "majority_baseline",
            json_figure(commonest / totals.answers)));
}

void metrics_print(Text *out, const json_t *document)
{
    text_printf(out, "Always giving the commonest answer gets %.2f%% of the %s right\n",
                100 * json_number_at(document, "majority_baseline"),
                json_object_get(document, "confusion") ? "rows" : "labels");
    text_printf(out, "Balanced accuracy %.2f%%\n",
                100 * json_number_at(document, "balanced_accuracy"));
    text_printf(out, "Mean F1 %.3f, ", json_number_at(document, "f1"));
    if (json_is_number(json_object_get(document, "auc")))
        text_printf(out, "mean AUC %.3f, ", json_number_at(document, "auc"));
    text_printf(out, "log loss %.3f, calibration error %.3f\n",
                json_number_at(document, "log_loss"),
                json_number_at(document, "calibration_error"));
}
