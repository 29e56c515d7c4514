/* Thirty runs of one scenario, with their curves sampled as they go. */
#ifndef MXOF_SCRIPTS_REPRODUCE_RECORDING_H
#define MXOF_SCRIPTS_REPRODUCE_RECORDING_H

#include "report/experiment/comparison.h"
#include "screen/draw/chart.h"

enum { RUNS = 30, FIRST_SEED = 5001, POINTS = 100, MOST_TASKS = 7 };

typedef enum {
    CURVE_ACCURACY,
    CURVE_GENERALITY,
    CURVE_RELSS,
    CURVES = CURVE_RELSS + MOST_TASKS
} Curve;

typedef struct {
    const char *label;
    Scenario *scenario;
    int start; /* the trial of point 0; tasks that start before it only prepare for the others */
    int step;
    float curves[RUNS][MOST_TASKS][CURVES][POINTS + 1]; /* CURVE_RELSS + j is to task j */
    json_t *results[RUNS];
    double best_rates[RUNS]; /* of the first task's error-free rules, if its instances are few */
} Recording;

/* Each of these says why and exits if it fails. */
_Noreturn void fail_with(const MxofError *error);

static inline void insist(bool ok, const MxofError *error)
{
    if (!ok)
        fail_with(error);
}
Scenario *load(const char *name);
Scenario *load_text(const char *yaml);
void save_figure(const char *name, Text *svg);

/* Takes the scenario over, and runs it for so many trials after `start`. */
Recording *record(const char *label, Scenario *scenario, int start, int trials);
void recording_free(Recording *recording);

/* The mean over the runs. */
double recording_mean(const Recording *recording, const char *task, Curve curve, int point);
Curve recording_relss_to(const Recording *recording, const char *task);

/* Adds that mean as a line, in a band of two standard errors. */
void recording_chart(Chart *chart, const Recording *recording, const char *task, Curve curve,
                     const char *name);

/* Prints what `mxof compare` would for those tasks that all have. The first is the reference. */
void recordings_compare(const Recording *const *recordings, int count);

/* The part of the second paper, with the user's copies of two data sets if `folder` is not empty.
 */
void reproduce_aselm(const char *folder);

void reproduce_benefit(void);

void reproduce_course(void);

#endif
