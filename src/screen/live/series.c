#include "screen/live/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"

enum { TOP_LEVEL = 200, NO_LEVEL = 255 };

void series_init(Series *series, int epoch)
{
    *series = (Series){.stride = epoch};
    for (int i = 0; i < 2 * SERIES_POINTS; i++)
        series->by_rules[i % 2][i / 2] = NAN;
}

void series_copy(Series *copy, const Series *series)
{
    const size_t tasks = (size_t)series->task_count;
    *copy = *series;
    copy->tasks = must_copy(series->tasks, tasks, sizeof *series->tasks);
    copy->pairs = must_copy(series->pairs, tasks * tasks, sizeof *series->pairs);
}

void series_free(Series *series)
{
    free(series->tasks);
    free(series->pairs);
    *series = (Series){0};
}

void series_fit(Series *series, int tasks)
{
    const int old = series->task_count;
    must(RESIZE(series->tasks, old, tasks) && RESIZE(series->pairs, old * old, tasks * tasks));
    for (int task = old; task < tasks; task++)
        for (int line = 0; line < 2 * METRICS; line++)
            for (int point = 0; point < SERIES_POINTS; point++)
                series->tasks[task].values[line / METRICS][line % METRICS][point] = NAN;
    for (int pair = old * old; pair < tasks * tasks; pair++)
        memset(series->pairs[pair].levels, NO_LEVEL, SERIES_POINTS);
    series->task_count = tasks;
}

static void thin(Series *series)
{
    for (size_t point = 0; point < SERIES_POINTS / 2; point++) {
        for (int twin = 0; twin < 2; twin++)
            series->by_rules[twin][point] = series->by_rules[twin][2 * point];
        for (int task = 0; task < series->task_count; task++) {
            for (int line = 0; line < 2 * METRICS; line++) {
                float *values = series->tasks[task].values[line / METRICS][line % METRICS];
                values[point] = values[2 * point];
            }
            for (Course *each = series->tasks[task].courses; each < series->tasks[task].courses + 2;
                 each++)
                each->totals[point] = each->totals[2 * point];
        }
        for (int pair = 0; pair < series->task_count * series->task_count; pair++)
            series->pairs[pair].levels[point] = series->pairs[pair].levels[2 * point];
    }
    series->count /= 2;
    series->stride *= 2;
}

static void record_task(TaskSeries *series, bool twin, int point, const System *system, int index)
{
    float(*values)[SERIES_POINTS] = series->values[twin];
    if (system)
        series->courses[twin].totals[point] = system->tasks[index]->score.total;
    for (int metric = 0; metric < METRICS; metric++)
        values[metric][point] = NAN;
    if (!system || system_task_phase(system, index) != TASK_LEARNING)
        return;
    const Task *task = system->tasks[index];
    if (task->score.trials > 0)
        values[METRIC_ACCURACY][point] = (float)score_accuracy(&task->score);
    values[METRIC_GENERALITY][point] = task->learner.generality_rate;
    values[METRIC_LIST_SIZE][point] = (float)system->pool.lists[index].count;
    values[METRIC_RULES][point] = (float)rules_living(&task->learner.rules);
}

void series_assess(Assessment *assessment, const System *system)
{
    Predictor predictor;
    must(predictor_of_system(&predictor, system, NULL) &&
         assessment_make(assessment, &predictor, system->setup.split->test.count > 0, LIVE_ROWS,
                         NULL));
    predictor_free(&predictor);
}

static void record_held_out(Series *series, int point, const System *system, bool twin)
{
    series->by_rules[twin][point] = NAN;
    if (!system || !system->setup.split)
        return;
    Assessment assessment = {0};
    series_assess(&assessment, system);
    series->by_rules[twin][point] =
        (float)assessment_headline(&assessment, system->setup.split->multiclass);
    for (int task = 0; task < series->task_count; task++)
        if (system->tasks[task]->score.trials > 0 && system->setup.split->test.count)
            series->tasks[task].values[twin][METRIC_HELD_OUT][point] =
                (float)assessment_task_accuracy(&assessment, task);
}

/* Only differences of totals are read, so they may fall below 0. */
static void take_back(Outcomes *totals, int trials, double accuracy)
{
    for (Outcome outcome = OUTCOME_WRONG_0; outcome < OUTCOMES; outcome++) {
        const bool right = outcome == OUTCOME_RIGHT_0 || outcome == OUTCOME_RIGHT_1;
        totals->counts[outcome] -= (int)lround(trials * (right ? accuracy : 1 - accuracy) / 2);
    }
}

void series_skip_to(Series *series, const System *system)
{
    while (system->trial / series->stride >= SERIES_POINTS)
        series->stride *= 2;
    series->count = round_up(system->trial, series->stride) / series->stride;
    for (int task = 0; task < series->task_count; task++) {
        const Score *score = &system->tasks[task]->score;
        Outcomes totals = score->total;
        for (int point = series->count - 1, later = system->trial; point >= 0;
             later = point-- * series->stride) {
            const int trials = point * series->stride - system->setup.tasks[task].starts_at;
            const int window = trials / SCORE_WINDOW;
            const bool known = trials >= 0 && window < score_curve_length(score);
            take_back(&totals, later - point * series->stride,
                      known ? (double)score->curve[window] : score_accuracy(score));
            series->tasks[task].courses[0].totals[point] = totals;
            if (window > 0 && window <= score_curve_length(score))
                series->tasks[task].values[0][METRIC_ACCURACY][point] = score->curve[window - 1];
        }
    }
}

void series_record(Series *series, const System *system, const System *twin)
{
    if (system->trial != (int64_t)series->count * series->stride)
        return;
    if (series->count == SERIES_POINTS)
        thin(series);
    const int point = series->count++;
    for (int source = 0; source < series->task_count; source++) {
        record_task(&series->tasks[source], false, point, system, source);
        record_task(&series->tasks[source], true, point, twin, source);
        for (int target = 0; target < series->task_count; target++) {
            const bool present =
                system->pool.lists[source].count && system->pool.lists[target].count;
            series->pairs[pair_index(source, target)].levels[point] =
                (uint8_t)(present ? lroundf(TOP_LEVEL * pool_relss(&system->pool, source, target))
                                  : NO_LEVEL);
        }
    }
    record_held_out(series, point, system, false);
    record_held_out(series, point, twin, true);
}

void series_truncate(Series *series, int trial)
{
    series->count = min_int(series->count, trial / series->stride + 1);
}

float series_relss(const Series *series, int source, int target, int point)
{
    const uint8_t level = series->pairs[pair_index(source, target)].levels[point];
    return level == NO_LEVEL ? NAN : (float)level / TOP_LEVEL;
}
