/* What `rules` says: each task's rules, boiled down to a short list. The lists are for reading, and
 * predictions do not use them. */
#ifndef MXOF_REPORT_EXPLAIN_RULE_LIST_H
#define MXOF_REPORT_EXPLAIN_RULE_LIST_H

#include "report/output/json.h"
#include "scenario/model/model.h"
#include "tables/readout/readout.h"

/* The "seed" and the "tasks": each one's list, and the answer of a Boolean one. With held-out rows,
 * also "held_out" and "columns". */
json_t *rule_lists_of(System *system, const Readout *readout);

/* `runs` has one such object for each run. */
void rule_lists_print(Text *out, json_t *runs, Format format);

#endif
