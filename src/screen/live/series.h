/*
 * A run's curves. Each point is a value that was already averaged over real trials. When the
 * points run out every other one is dropped, so the past gets coarser but never changes.
 */
#ifndef MXOF_SCREEN_LIVE_SERIES_H
#define MXOF_SCREEN_LIVE_SERIES_H

#include "report/predict/assessment.h"
#include "screen/live/course.h"
#include "screen/live/journal.h"

enum { LIVE_ROWS = 512 /* the most rows of data that the screen assesses */ };

typedef enum {
    METRIC_ACCURACY,
    METRIC_GENERALITY,
    METRIC_LIST_SIZE,
    METRIC_RULES,
    METRIC_HELD_OUT,
    METRICS
} Metric;

typedef struct {
    float values[2][METRICS][SERIES_POINTS]; /* of the task and of its twin; NaN for none */
    Course courses[2];
} TaskSeries;

typedef struct {
    uint8_t levels[SERIES_POINTS];
} PairSeries;

typedef struct {
    int stride; /* point i is at trial i * stride */
    int count;
    int task_count;
    float by_rules[2]
                  [SERIES_POINTS]; /* on data: the share that the rules get right, and the twin's */
    TaskSeries *tasks;
    PairSeries *pairs; /* by pair_index */
} Series;

void series_init(Series *series, int epoch);
void series_copy(Series *copy, const Series *series);
void series_free(Series *series);

/* Makes room for a changed number of tasks. New ones have no past. */
void series_fit(Series *series, int tasks);

/* Fills in the points before a resumed system's trial, of which only its accuracy is known. */
void series_skip_to(Series *series, const System *system);

/* By the bred rules alone, on held-out rows, or on training rows if there are no others. */
void series_assess(Assessment *assessment, const System *system);

/* Adds a point if one is due. `twin` may be NULL. */
void series_record(Series *series, const System *system, const System *twin);

/* Forgets what came after a trial. */
void series_truncate(Series *series, int trial);

/* To two decimals and a half; NaN while either task has yet to start. */
float series_relss(const Series *series, int source, int target, int point);

#endif
