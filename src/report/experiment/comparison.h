/*
 * The same seeds under two or more settings, called arms. The document of a comparison holds one
 * results document per arm, and the statistics are worked out from those alone. A plain results
 * document counts as its own only arm.
 */
#ifndef MXOF_REPORT_EXPERIMENT_COMPARISON_H
#define MXOF_REPORT_EXPERIMENT_COMPARISON_H

#include "report/experiment/run.h"
#include "report/experiment/summary.h"

typedef struct {
    const char *label;
    Scenario *scenario;
} Arm;

/* Runs the plan's seeds in each arm. The first is what the others are held against. */
json_t *comparison_run(const Plan *plan, const char *varied, const Arm *arms, int count,
                       MxofError *error);

/* Sets the document's "comparison": a row for each task and arm. It needs at least one run. */
void comparison_analyse(json_t *document);

/* Of an analysed document. */
void comparison_print_table(Text *out, const json_t *document);
void comparison_print_csv(Text *out, const json_t *document);

#endif
