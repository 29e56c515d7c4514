#include "report/experiment/trend.h"

#include <math.h>
#include <stdlib.h>

#include "report/experiment/mean_curves.h"
#include "report/experiment/results.h"
#include "report/output/text_table.h"
#include "screen/draw/chart.h"

enum { LINES = 3, POINTS = 140 };

static const char *const site_lines[LINES] = {"sharing", "alone", "pooled"};

typedef struct {
    double setting;
    double figures[LINES];
    const char *label;
} ArmFigures;

static double figure_of(const json_t *run, int line)
{
    const json_t *held_out = json_object_get(run, "held_out");
    const json_t *means = json_object_get(held_out, "site_means");
    if (means)
        return json_number_at(line ? json_object_get(means, site_lines[line]) : means, "auc");
    if (held_out)
        return json_number_at(held_out, "accuracy");
    const json_t *tasks = json_object_get(run, "tasks");
    double sum = 0;
    for (int task = 0; task < json_count(tasks); task++)
        sum += json_number_at(json_item(tasks, task), "accuracy");
    return sum / json_count(tasks);
}

static bool read_point(ArmFigures *point, const json_t *arm)
{
    char *end = NULL;
    *point = (ArmFigures){.label = json_text_at(arm, "label")};
    point->setting = strtod(point->label, &end);
    const json_t *runs = results_runs(arm);
    for (int i = 0; i < LINES * json_count(runs); i++)
        point->figures[i % LINES] +=
            figure_of(json_item(runs, i / LINES), i % LINES) / json_count(runs);
    return end > point->label && !*end && point->setting >= 0 &&
           isfinite(point->setting + point->figures[0]);
}

static int by_setting(const void *left, const void *right)
{
    return compare_numbers(((const ArmFigures *)left)->setting,
                           ((const ArmFigures *)right)->setting);
}

static void add_line(Chart *chart, const char *name, const ArmFigures *points, int count, int which)
{
    const double step = (points[count - 1].setting - points->setting) / (POINTS - 1);
    ChartLine *line = chart_add(chart, name, task_role(which), POINTS, points->setting, step);
    const ArmFigures *from = points;
    for (int i = 0; i < POINTS; i++) {
        const double setting = points->setting + i * step;
        while (from + 2 < points + count && from[1].setting < setting)
            from++;
        const double share =
            (setting - from->setting) / max_double(from[1].setting - from->setting, 1e-30);
        line->values[i] =
            (float)((1 - share) * from->figures[which] + share * from[1].figures[which]);
        chart->y_min = min_double(chart->y_min, floor(20 * (double)line->values[i]) / 20);
    }
}

void trend_print(Text *out, const json_t *document)
{
    ArmFigures points[MAX_ARMS];
    const int count = min_int(arm_count(document), MAX_ARMS);
    for (int arm = 0; arm < count; arm++)
        if (!read_point(&points[arm], arm_of(document, arm)))
            return;
    qsort(points, (size_t)count, sizeof *points, by_setting);
    if (count < 2 || points[count - 1].setting == points->setting)
        return;
    const json_t *held_out = results_of_run(arm_of(document, 0), 0, "held_out");
    const int lines = json_object_get(held_out, "site_means") ? LINES : 1;
    Chart chart = {.title = lines > 1  ? "Held-out AUC"
                            : held_out ? "Held-out accuracy"
                                       : "Final accuracy",
                   .x_label = json_text_at(document, "varied"),
                   .x_max = points[count - 1].setting,
                   .y_min = 0.95,
                   .y_max = 1,
                   .percent = true};
    TextTable table = {0};
    text_table_add_column(&table, chart.x_label);
    for (int line = 0; line < lines; line++) {
        add_line(&chart, lines > 1 ? site_lines[line] : "mean", points, count, line);
        text_table_add_column(&table, chart.lines[line].name);
    }
    for (int i = 0; i < count; i++) {
        text_table_add(&table, points[i].label);
        for (int line = 0; line < lines; line++)
            text_table_number(&table, "%.3f", points[i].figures[line]);
    }
    plain_chart_print(out, &chart);
    text_add(out, "\n");
    text_table_finish(&table, out);
    chart_free(&chart);
}
