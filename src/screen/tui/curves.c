#include "screen/tui/curves.h"

#include <math.h>

#include "report/output/text_table.h"

enum { MOST_TWINS_CHARTED = 4 };

const char *const chart_names[CHART_KINDS] = {"Accuracy",      "RelSS", "Generality rate",
                                              "CFs in the OL", "Rules", "Held-out accuracy"};

static void add_metric(Chart *chart, const App *app, int task, bool twin, Metric metric)
{
    const Snapshot *snapshot = app->snapshot;
    const Series *series = &snapshot->series;
    Text name = {0};
    text_printf(&name, "%s%s%s", task_name(snapshot, task), twin ? " " : "",
                twin ? twin_name(snapshot) : "");
    ChartLine *line =
        chart_add(chart, text_string(&name), task_role(task), series->count, 0, series->stride);
    line->faint = twin;
    for (int point = 0; point < series->count; point++)
        line->values[point] = series->tasks[task].values[twin][metric][point];
    text_free(&name);
}

static void add_relss(Chart *chart, const Snapshot *snapshot, int source, int target, bool of_pair)
{
    const Series *series = &snapshot->series;
    Text name = {0};
    if (of_pair)
        text_printf(&name, "%s → %s", task_name(snapshot, source), task_name(snapshot, target));
    else
        text_printf(&name, "to %s", task_name(snapshot, target));
    ChartLine *line =
        chart_add(chart, text_string(&name), task_role(target), series->count, 0, series->stride);
    for (int point = 0; point < series->count; point++)
        line->values[point] = series_relss(series, source, target, point);
    text_free(&name);
}

/* With a partner both ways, and otherwise from the chosen task to every other. */
static void add_relss_lines(Chart *chart, const Snapshot *snapshot, const Subject *subject)
{
    if (subject->partner != NO_TASK && subject->partner != subject->task) {
        add_relss(chart, snapshot, subject->task, subject->partner, true);
        add_relss(chart, snapshot, subject->partner, subject->task, true);
        return;
    }
    chart_retitle(chart, "RelSS from %s", task_name(snapshot, subject->task));
    for (int task = 0; task < snapshot->task_count; task++)
        if (task != subject->task)
            add_relss(chart, snapshot, subject->task, task, false);
}

Chart curves_chart(const App *app, ChartKind kind)
{
    const Snapshot *snapshot = app->snapshot;
    const Subject *subject = &app->subject;
    static const Metric metrics[] = {[CHART_ACCURACY] = METRIC_ACCURACY,
                                     [CHART_GENERALITY] = METRIC_GENERALITY,
                                     [CHART_LIST_SIZE] = METRIC_LIST_SIZE,
                                     [CHART_RULES] = METRIC_RULES,
                                     [CHART_HELD_OUT] = METRIC_HELD_OUT};
    const bool accuracy = kind == CHART_ACCURACY || kind == CHART_HELD_OUT;
    Chart chart = {.title = chart_names[kind],
                   .x_label = "trials",
                   .x_max = snapshot_horizon(snapshot),
                   .percent = accuracy,
                   .y_min = accuracy ? 0.4 : 0,
                   .y_max = accuracy || kind == CHART_RELSS,
                   .has_cursor = true,
                   .cursor = snapshot->trial};
    if (kind == CHART_RELSS) {
        add_relss_lines(&chart, snapshot, subject);
        return chart;
    }
    if (snapshot->setup.split && accuracy)
        chart_retitle(&chart, "%s accuracy of the bred rules",
                      kind == CHART_HELD_OUT ? "Held-out" : "Training");
    for (int task = 0; task < snapshot->task_count; task++) {
        if (subject->all_tasks || task == subject->task) {
            add_metric(&chart, app, task, false, metrics[kind]);
            if (snapshot->twinned &&
                (!subject->all_tasks ||
                 (snapshot->task_count <= MOST_TWINS_CHARTED && kind <= CHART_GENERALITY)))
                add_metric(&chart, app, task, true, metrics[kind]);
        }
    }
    return chart;
}

static void add_value(TextTable *table, float value)
{
    if (isnan(value))
        text_table_add(table, "");
    else
        text_table_number(table, "%g", (double)value);
}

enum { EXPORTED_METRICS = METRIC_HELD_OUT + 1 };

void curves_csv(Text *out, const App *app)
{
    const Snapshot *snapshot = app->snapshot;
    const Series *series = &snapshot->series;
    TextTable table = {0};
    text_table_add_all(
        &table, "trial|task|accuracy|generality_rate|list_size|rules|held_out_accuracy|twin_"
                "accuracy|twin_generality_rate|twin_list_size|twin_rules|twin_held_out_accuracy");
    for (int task = 0; task < snapshot->task_count; task++) {
        Text heading = {0};
        text_printf(&heading, "relss_to_%s", task_name(snapshot, task));
        text_table_add(&table, text_string(&heading));
        text_free(&heading);
    }
    table.columns = table.count;
    for (int point = 0; point < series->count; point++) {
        for (int task = 0; task < snapshot->task_count; task++) {
            text_table_number(&table, "%d", point * series->stride);
            text_table_add(&table, task_name(snapshot, task));
            for (int line = 0; line < 2 * EXPORTED_METRICS; line++)
                add_value(&table, line < EXPORTED_METRICS || snapshot->twinned
                                      ? series->tasks[task].values[line / EXPORTED_METRICS]
                                                                  [line % EXPORTED_METRICS][point]
                                      : NAN);
            for (int target = 0; target < snapshot->task_count; target++)
                add_value(&table, series_relss(series, task, target, point));
        }
    }
    text_table_finish_csv(&table, out);
}
