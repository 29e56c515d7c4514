/* How the final quality goes with a varied number, such as the training rows of each site. */
#ifndef MXOF_EXPERIMENT_TREND_H
#define MXOF_EXPERIMENT_TREND_H

#include "output/json.h"

/* A plot and its figures. Nothing unless the comparison's settings are all numbers. */
void trend_print(Text *out, const json_t *document);

#endif
