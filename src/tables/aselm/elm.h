/* The extreme learning machine: random hidden neurons, and output weights by least squares. */
#ifndef MXOF_TABLES_ASELM_ELM_H
#define MXOF_TABLES_ASELM_ELM_H

#include "tables/aselm/numeric_rows.h"

/*
 * Fits the main task, and returns how many of the test rows it gets right. When `pruned` it is
 * OP-ELM, which starts from more neurons and keeps those up to the least PRESS.
 */
int elm_test(const NumericRows *train, const NumericRows *test, bool pruned, Random random);

/* The main task's labels as -1 and 1. The caller frees them. */
double *elm_target(const NumericRows *numeric);

#endif
