/* The run's history as charts and as CSV. */
#ifndef MXOF_SCREEN_TUI_CURVES_H
#define MXOF_SCREEN_TUI_CURVES_H

#include "screen/draw/chart.h"
#include "screen/tui/app.h"

extern const char *const chart_names[CHART_KINDS];

/* The last kind needs held-out rows. */
static inline int curves_chart_count(const Snapshot *snapshot)
{
    return CHART_KINDS - (!snapshot->setup.split || !snapshot->setup.split->test.count);
}

/* The caller frees it. */
Chart curves_chart(const App *app, ChartKind kind);

/* One row per point and task. */
void curves_csv(Text *out, const App *app);

#endif
