/* Which columns matter to a predictor, on held-out rows. */
#ifndef MXOF_REPORT_EXPLAIN_IMPORTANCE_H
#define MXOF_REPORT_EXPLAIN_IMPORTANCE_H

#include "report/output/json.h"
#include "report/predict/predictor.h"

/* A list of the columns' "name", "importance" and its "margin", the most important first. Of very
 * many columns, it has those that the rules lean on most. There must be held-out rows. */
json_t *importance_rank(const Predictor *predictor);

void importance_print(Text *out, const json_t *columns);

#endif
