/* What `mxof aselm` prints. */
#ifndef MXOF_REPORT_EXPERIMENT_DESIGN_REPORT_H
#define MXOF_REPORT_EXPERIMENT_DESIGN_REPORT_H

#include "report/experiment/network_comparison.h"
#include "report/experiment/summary.h"

/* `entrants` is what network_comparison_run gave, or NULL. */
void design_report_print(Text *out, const Design *design, const NetworkComparison *trial,
                         json_t *entrants, Format format, bool unicode);

#endif
