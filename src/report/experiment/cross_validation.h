/* Stratified, repeated k-fold cross-validation. */
#ifndef MXOF_REPORT_EXPERIMENT_CROSS_VALIDATION_H
#define MXOF_REPORT_EXPERIMENT_CROSS_VALIDATION_H

#include "report/experiment/run.h"
#include "report/experiment/summary.h"

/* Each of the plan's runs is one repeat, with folds of its own. `predictions`, unless NULL, gets
 * those out of fold as CSV. NULL on failure. */
json_t *cross_validate(const Plan *plan, int folds, Text *predictions, MxofError *error);

void cross_validation_print(Text *out, const json_t *document, Format format);

#endif
