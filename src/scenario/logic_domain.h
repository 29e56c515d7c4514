/* The Logic Domain of the MTL-ASELM paper: one formula, slid along seven real-valued inputs. */
#ifndef MXOF_SCENARIO_LOGIC_DOMAIN_H
#define MXOF_SCENARIO_LOGIC_DOMAIN_H

#include "base/text.h"
#include "tables/dataset/spec.h"

bool logic_domain_is_named(const DataSpec *data);

/* Adds 5,000 rows as CSV. */
void logic_domain_write(Text *out, int seed);

#endif
