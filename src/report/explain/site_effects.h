/* What holds at every site, and where a site differs, by the read-out on training rows. */
#ifndef MXOF_REPORT_EXPLAIN_SITE_EFFECTS_H
#define MXOF_REPORT_EXPLAIN_SITE_EFFECTS_H

#include "report/output/json.h"
#include "report/predict/predictor.h"

/* The groups of sites that agree, and the tests that most change the odds. The predictor's read-out
 * must have an agreement. `importances` is from importance_rank, or NULL. */
json_t *site_effects_find(const Predictor *predictor, const json_t *importances);

/* Accepts NULL. */
void site_effects_print(Text *out, const json_t *sites, const char *positive);

#endif
