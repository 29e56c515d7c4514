#include "report/experiment/mean_curves.h"

#include <math.h>
#include <stdlib.h>

#include "base/must.h"
#include "base/statistics.h"
#include "report/output/text_table.h"
#include "screen/draw/svg.h"

enum { MOST_POINTS = 500, MOST_PRINTED = 8, TEXT_WIDTH = 79, TEXT_HEIGHT = 16 };

static void add_arm(Chart *chart, const json_t *arm, int index, int task, int points)
{
    const int runs = results_run_count(arm);
    const int stride = max_int(1, (points + MOST_POINTS - 1) / MOST_POINTS);
    const char *label = json_text_at(arm, "label");
    ChartLine *line = chart_add(chart, *label ? label : "mean", task_role(index), points / stride,
                                stride * SCORE_WINDOW, stride * SCORE_WINDOW);
    double *values = must_alloc((size_t)runs, sizeof *values);
    chart_add_band(chart, line);
    for (int point = 0; point < line->count; point++) {
        for (int run = 0; run < runs; run++)
            values[run] = results_curve_at(results_task(arm, run, task), (point + 1) * stride - 1);
        const double mean = sample_mean(values, runs);
        const double margin = 2 * sample_deviation(values, runs) / sqrt(runs);
        line->values[point] = (float)mean;
        line->lows[point] = (float)fmax(0, mean - margin);
        line->highs[point] = (float)fmin(1, mean + margin);
        chart->y_min = fmin(chart->y_min, floor(10 * mean + 0.3) / 10);
    }
    free(values);
}

static bool is_on_data(const json_t *document)
{
    return results_are_on_data(arm_of(document, 0));
}

/* One task, with a line per arm. The caller frees it. */
static Chart mean_curves_chart(const json_t *document, int task)
{
    /* As far as the longest run went. */
    int points = 0;
    for (int arm = 0; arm < arm_count(document); arm++)
        for (int run = 0; run < results_run_count(arm_of(document, arm)); run++)
            points = max_int(points, json_count(json_object_get(
                                         results_task(arm_of(document, arm), run, task), "curve")));
    Chart chart = {
        .title = results_task_name(arm_of(document, 0), task),
        .x_label = "trials",
        .source = is_on_data(document)
                      ? "Mean training accuracy over the seeds, with two standard errors either way"
                      : "Mean accuracy over the seeds, with two standard errors either way",
        .x_max = (double)points * SCORE_WINDOW,
        .y_min = 0.9,
        .y_max = 1,
        .percent = true};
    for (int arm = 0; arm < arm_count(document); arm++)
        add_arm(&chart, arm_of(document, arm), arm, task, points);
    return chart;
}

void plain_chart_print(Text *out, const Chart *chart)
{
    /* Without colour, only the marks of ASCII tell lines apart. */
    Canvas canvas = {.glyphs = GLYPHS_ASCII};
    canvas_reset(&canvas, TEXT_WIDTH, TEXT_HEIGHT);
    Pen pen = pen_on(&canvas, canvas_rect(&canvas));
    if (chart->x_max > 0)
        chart_draw(chart, &pen);
    else
        pen_wrapf(&pen, plain(ROLE_TEXT), "%s has no curve: its first point takes 1,000 trials.",
                  chart->title);
    text_add(out, "\n");
    canvas_print(out, &canvas);
    canvas_free(&canvas);
}

void mean_curves_print(Text *out, const json_t *document)
{
    const int tasks = results_task_count(arm_of(document, 0));
    text_printf(out, "\nMean accuracy%s, with dots at two standard errors:\n",
                is_on_data(document) ? " on training rows" : "");
    for (int task = 0; task < min_int(tasks, MOST_PRINTED); task++) {
        Chart chart = mean_curves_chart(document, task);
        plain_chart_print(out, &chart);
        chart_free(&chart);
    }
    if (tasks > MOST_PRINTED)
        text_add(out, "\nFor the other tasks, use --svg or --curves.\n");
}

void mean_curves_svg(Text *out, const json_t *document)
{
    Chart charts[MAX_TASKS];
    const int tasks = results_task_count(arm_of(document, 0));
    for (int task = 0; task < tasks; task++)
        charts[task] = mean_curves_chart(document, task);
    svg_of_charts(out, charts, tasks);
    for (int task = 0; task < tasks; task++)
        chart_free(&charts[task]);
}

void mean_curves_csv(Text *out, const json_t *document)
{
    TextTable table = text_table_new("task|label|trial|mean|low|high");
    for (int task = 0; task < results_task_count(arm_of(document, 0)); task++) {
        Chart chart = mean_curves_chart(document, task);
        for (const ChartLine *line = chart.lines; line < chart.lines + chart.count; line++) {
            for (int point = 0; point < line->count; point++) {
                text_table_add(&table, chart.title);
                text_table_add(&table, line->name);
                text_table_number(&table, "%.0f", line->first_x + point * line->step);
                text_table_number(&table, "%.5f", (double)line->values[point]);
                text_table_number(&table, "%.5f", (double)line->lows[point]);
                text_table_number(&table, "%.5f", (double)line->highs[point]);
            }
        }
        chart_free(&chart);
    }
    text_table_finish_csv(&table, out);
}
