/* What the heatmap can show for a pair of tasks. */
#ifndef MXOF_SCREEN_TUI_MEASURES_H
#define MXOF_SCREEN_TUI_MEASURES_H

#include "screen/live/experiment_job.h"
#include "screen/tui/app.h"

typedef enum {
    MEASURE_RELSS,
    MEASURE_EVIDENCE,
    MEASURE_BENEFIT,
    MEASURE_DRAWS,
    MEASURE_AGREEMENT,
    MEASURES
} Measure;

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

/* Of ours, the one that suits the run best. */
Measure measure_of_our_own(const Snapshot *snapshot);

/* The one that says who helped whom: evidence where there are auditions, agreement among sites, and
 * otherwise RelSS. */
Measure measure_at_first(const Snapshot *snapshot);

/* Evidence is only for runs with auditions, and the last two for a shared read-out. */
Measure measure_after(Measure measure, const Snapshot *snapshot);

/* Starts any work in the background that the measure needs. */
void measures_prepare(Measures *measures, const App *app, Measure measure);
void measures_free(Measures *measures);

/* Of that work, from 0 to 1. */
double measures_progress(const Measures *measures);

Reading measures_read(const Measures *measures, const Snapshot *snapshot, Measure measure,
                      int source, int target);

#endif
