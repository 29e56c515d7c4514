/* What `rules` says of a read-out: its short lists, how they do on held-out rows, and which columns
 * matter. */
#ifndef MXOF_EXPLAIN_SHORT_RULES_H
#define MXOF_EXPLAIN_SHORT_RULES_H

#include "multitask/system.h"
#include "output/json.h"

/* Sets the run's "tasks", and if there are held-out rows its "held_out" and "columns". The system
 * has a read-out. */
void short_rules_add(json_t *run, const System *system);

/* Those last two. */
void short_rules_print_held_out(Text *out, const json_t *run);

#endif
