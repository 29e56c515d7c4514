/* How the final quality goes with a varied number, such as the training rows of each site. */
#ifndef MXOF_REPORT_EXPERIMENT_TREND_H
#define MXOF_REPORT_EXPERIMENT_TREND_H

#include "report/output/json.h"

/* A plot and its figures. Nothing unless the comparison's settings are all numbers. */
void trend_print(Text *out, const json_t *document);

#endif
