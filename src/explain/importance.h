/* Which columns matter to a read-out, on held-out rows. */
#ifndef MXOF_EXPLAIN_IMPORTANCE_H
#define MXOF_EXPLAIN_IMPORTANCE_H

#include "output/json.h"
#include "readout/readout.h"

/* A list of the columns' "name", "importance" and its "margin", the most important first. There
 * must be held-out rows. */
json_t *importance_rank(const Readout *readout);

void importance_print(Text *out, const json_t *columns);

#endif
