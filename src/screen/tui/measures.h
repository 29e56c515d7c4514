/* What the heatmap can show for a pair of tasks. */
#ifndef MXOF_SCREEN_TUI_MEASURES_H
#define MXOF_SCREEN_TUI_MEASURES_H

#include "screen/live/experiment_job.h"
#include "screen/tui/app.h"

typedef enum { MEASURE_RELSS, MEASURE_BENEFIT, MEASURE_DRAWS, MEASURE_AGREEMENT, MEASURES } Measure;

typedef struct {
    const char *brief, *full;
} MeasureName;

extern const MeasureName measure_names[MEASURES];

/* All zeros to begin with. */
typedef struct {
    ExperimentJob *job;
    const ReadoutFinding *fitted; /* for this frame */
} Measures;

typedef struct {
    float value;
    bool is_saving; /* a signed share, which is shown as a percentage */
    bool doubtful;
} Reading;

/* RelSS, or among sites their agreement. */
Measure measure_at_first(const Snapshot *snapshot);

/* The last two are only for a shared read-out. */
Measure measure_after(Measure measure, const Snapshot *snapshot);

/* Starts any work in the background that the measure needs. */
void measures_prepare(Measures *measures, const App *app, Measure measure);
void measures_free(Measures *measures);

/* Of that work, from 0 to 1. */
double measures_progress(const Measures *measures);

Reading measures_read(const Measures *measures, const Snapshot *snapshot, Measure measure,
                      int source, int target);

#endif
