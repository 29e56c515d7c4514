/* A results document as a table for people, or as CSV. It must hold at least one run. */
#ifndef MXOF_REPORT_EXPERIMENT_SUMMARY_H
#define MXOF_REPORT_EXPERIMENT_SUMMARY_H

#include "base/number.h"
#include "report/experiment/results.h"

void summary_print_table(Text *out, const json_t *document);
void summary_print_csv(Text *out, const json_t *document);

/* Such as "30 seeds from 1 to 30". */
void summary_print_seeds(Text *out, const json_t *document);

/* The "classes" of an object, with its "confusion" if that is narrow enough. */
void summary_print_classes(Text *out, const json_t *object);

/* 6,000, or "never" for infinity. */
Numeral numeral_trials(double trials);

#endif
