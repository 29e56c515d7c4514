/*
 * Measured benefit: how many fewer mistakes a task makes before it is solved, in paired runs with
 * and without some help. Mistakes vary less than trials to solve, and an unsolved run has them too.
 */
#ifndef MXOF_REPORT_EXPERIMENT_BENEFIT_H
#define MXOF_REPORT_EXPERIMENT_BENEFIT_H

#include <stdatomic.h>

#include "report/experiment/significance.h"
#include "report/output/json.h"
#include "scenario/scenario.h"

typedef struct {
    double with, without; /* the mean mistakes */
    double saved;         /* as a share of the larger of the two, so from -1 to 1 */
    Interval interval;    /* of that share */
} Benefit;

enum { EXPERIMENT_POINTS = 100 };

/* What is withheld in one arm of an experiment. All zeros is nothing. */
typedef struct {
    TaskSet silenced; /* these give nothing */
    bool unaided;     /* the target gets no teachers and no hints */
    uint64_t refused; /* the hash of a CF that the target never takes, or 0 */
} Restriction;

typedef struct {
    Setup setup;
    int64_t seed;
    int target; /* or NO_TASK for all */
    Text start; /* a state to go on from, with fresh luck; or empty for trial 0 */
    int from, end;
    const atomic_bool *stop; /* may be NULL */
} Experiment;

typedef struct {
    float mistakes[MAX_TASKS];             /* until solved; on data, on held-out rows at the end */
    float accuracy[EXPERIMENT_POINTS + 1]; /* of the target; it stays where the task was solved */
    int points;                            /* until it was */
} Continuation;

static inline bool experiment_judges_held_out(const Experiment *experiment)
{
    return experiment->setup.split && experiment->setup.split->test.count;
}

/* The trials from point to point. */
int experiment_step(const Experiment *experiment);

/* Advances a system to a trial, unless the experiment is stopped. */
bool experiment_advance(const Experiment *experiment, System *system, int trial, MxofError *error);

/* One run of one arm. Arms of one round have the same luck. */
bool experiment_run(const Experiment *experiment, Restriction restriction, int round,
                    Workers *workers, Continuation *result, MxofError *error);

Benefit benefit_of(const double *with, const double *without, int pairs);

static inline bool benefit_is_clear(const Benefit *benefit)
{
    return benefit->interval.low > 0 || benefit->interval.high < 0;
}

/* Adds "mistakes" to a run's results: each task's with all sources, and then with each one silent.
 */
bool benefit_measure(json_t *run, const Scenario *scenario, Workers *workers,
                     const atomic_bool *stop, MxofError *error);

/* A row for each source and target of a results document, or NULL unless all its runs have
 * "mistakes". */
json_t *benefit_rows(const json_t *document);

/* Those rows as a matrix. */
void benefit_print(Text *out, const json_t *rows, int tasks);

#endif
