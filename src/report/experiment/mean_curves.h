/* Accuracy over time, averaged over the runs of each arm, in a band of two standard errors. */
#ifndef MXOF_REPORT_EXPERIMENT_MEAN_CURVES_H
#define MXOF_REPORT_EXPERIMENT_MEAN_CURVES_H

#include "report/experiment/comparison.h"
#include "screen/draw/chart.h"

/* Any chart as plain text, after a blank line. */
void plain_chart_print(Text *out, const Chart *chart);

/* The charts of the first few tasks, as plain text. */
void mean_curves_print(Text *out, const json_t *document);

void mean_curves_svg(Text *out, const json_t *document);
void mean_curves_csv(Text *out, const json_t *document);

#endif
