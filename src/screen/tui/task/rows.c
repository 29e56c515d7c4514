/* A task on data: its training rows over two columns, and behind them what its rules would say
 * there. */
#include <stdlib.h>

#include "base/must.h"
#include "report/explain/column_bins.h"
#include "screen/tui/task/parts.h"
#include "screen/tui/widgets.h"

enum { LABEL_WIDTH = 10, MOST_ROWS = 600 };

typedef struct {
    ColumnBins bins[2]; /* across, and up */
    int counts[2];
    Rect area;
    bool says[MOST_BINS * MOST_BINS];
} Chartlet;

static Rect bin_rect(const Chartlet *chart, int x, int y)
{
    const Rect area = chart->area;
    const int left = x * area.width / chart->counts[0];
    const int top = (chart->counts[1] - 1 - y) * area.height / chart->counts[1];
    return (Rect){area.x + left, area.y + top, (x + 1) * area.width / chart->counts[0] - left,
                  (chart->counts[1] - y) * area.height / chart->counts[1] - top};
}

static void find_regions(Chartlet *chart, Exhibit *exhibit)
{
    BatchBits *values = exhibit_values(exhibit);
    for (int axis = 0; axis < 2; axis++) {
        const ColumnBins *bins = &chart->bins[axis];
        for (int a = bins->first; a < bins->first + bins->tests; a++) {
            values[a] = batch_first(0);
            for (int i = 0; i < MOST_BINS * MOST_BINS; i++)
                if (column_bins_holds(bins, axis ? i / MOST_BINS : i % MOST_BINS, a))
                    bits_set(values[a].words, i);
        }
    }
    Prediction prediction;
    must(predictor_ask(&exhibit->vote, exhibit->task,
                       (Instances){.count = BATCH_SIZE, .inputs = values}, &prediction));
    for (int i = 0; i < MOST_BINS * MOST_BINS; i++)
        chart->says[i] = prediction_says_yes(&prediction, exhibit->task, i);
    free(values);
}

static void draw_regions(const Chartlet *chart, Role role, Pen *pen)
{
    for (int i = 0; i < chart->counts[0] * chart->counts[1]; i++) {
        const Rect rect = bin_rect(chart, i % chart->counts[0], i / chart->counts[0]);
        const bool says = chart->says[i / chart->counts[0] * MOST_BINS + i % chart->counts[0]];
        for (int y = 0; y < rect.height; y++) {
            pen_move(pen, rect.x, rect.y + y);
            pen_repeat(pen, plain(role), says ? U'░' : ' ', rect.width);
        }
    }
}

static void draw_axes(const Chartlet *chart, Pen *pen)
{
    Text label = {0};
    for (int axis = 0; axis < 2; axis++) {
        for (int bin = 0, next = 0; bin < chart->counts[axis]; bin++) {
            const Rect rect = bin_rect(chart, axis ? 0 : bin, axis ? bin : 0);
            text_clear(&label);
            column_bins_label(&label, &chart->bins[axis], bin);
            pen_move(pen, axis ? 0 : rect.x, axis ? rect.y : chart->area.y + chart->area.height);
            if (axis ? rect.height > 0 : rect.x >= next) {
                pen_cut(pen, plain(ROLE_MUTED), text_string(&label),
                        min_int(pen_room(pen),
                                axis ? LABEL_WIDTH - 1 : max_int(rect.width - 1, LABEL_WIDTH)));
                next = pen->x + 1;
            }
        }
    }
    text_free(&label);
}

/* The learner knows only a row's bin, so within that the rows are scattered. */
static void draw_rows(const Chartlet *chart, Exhibit *exhibit, Pen *pen, int example_row)
{
    const EncodedRows *train = &setup_task_split(exhibit->vote.setup, exhibit->task)->train;
    const int shown =
        min_int(train->count, min_int(MOST_ROWS, chart->area.width * chart->area.height / 3));
    for (int i = 0; i <= shown; i++) {
        const int row = i < shown ? (int)((int64_t)i * train->count / shown) : example_row;
        const int x = column_bins_find(&chart->bins[0], row);
        const int y = column_bins_find(&chart->bins[1], row);
        const int8_t label = encoded_labels(train, row)[exhibit->task];
        if (label < 0 || x < 0 || y < 0 || x >= chart->counts[0] || y >= chart->counts[1])
            continue;
        const Rect bin = bin_rect(chart, x, y);
        Random scatter = random_stream(row, "", "scatter");
        pen->x = bin.x + random_below(&scatter, max_int(1, bin.width));
        pen->y = bin.y + random_below(&scatter, max_int(1, bin.height));
        pen_mark(pen, (Rect){pen->x, pen->y, 1, 1}, ITEM_PIXEL + row);
        if (i == shown)
            pen_char(pen, bold(ROLE_WARNING), U'◆');
        else
            pen_char(pen, label ? bold(ROLE_TEXT) : plain(ROLE_MUTED), label ? U'●' : U'○');
    }
}

void draw_rows_map(Exhibit *exhibit, Pen *pen, int height, const int attributes[2], int example_row)
{

    Chartlet chart = {.area = {LABEL_WIDTH, pen->y + 1,
                               min_int(pen->width - LABEL_WIDTH, 6 * height), height - 3}};
    for (int axis = 0; axis < 2; axis++) {
        chart.bins[axis] =
            column_bins(setup_task_split(exhibit->vote.setup, exhibit->task), attributes[axis]);
        chart.counts[axis] = chart.bins[axis].count;
    }
    chart.area.height = max_int(chart.area.height, chart.counts[1]);
    pen_printf(pen, bold(ROLE_TEXT), "↑ %s   → %s", column_bins_name(&chart.bins[1]),
               column_bins_name(&chart.bins[0]));
    find_regions(&chart, exhibit);
    draw_regions(&chart, task_role(exhibit->task), pen);
    draw_rows(&chart, exhibit, pen, example_row);
    draw_axes(&chart, pen);
    pen_move(pen, 0, chart.area.y + chart.area.height + 1);
    pen_wrap(pen, plain(ROLE_MUTED),
             "● is of the class, ○ not. ░ the rules say yes, with other columns as in ◆.");
}
