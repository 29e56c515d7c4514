/*
 * Measured benefit: how many fewer mistakes a task makes before it is solved, in paired runs with
 * and without some help. Mistakes vary less than trials to solve, and an unsolved run has them too.
 */
#ifndef MXOF_EXPERIMENT_BENEFIT_H
#define MXOF_EXPERIMENT_BENEFIT_H

#include <stdatomic.h>

#include "experiment/significance.h"
#include "output/json.h"
#include "scenario/scenario.h"

typedef struct {
    double with, without; /* the mean mistakes */
    double saved;         /* as a share of the larger of the two, so from -1 to 1 */
    Interval interval;    /* of that share */
} Benefit;

Benefit benefit_of(const double *with, const double *without, int pairs);

/* "helped", "hurt" or "no evidence". */
const char *benefit_verdict(const Benefit *benefit);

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
