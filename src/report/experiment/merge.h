/* Result files, read back and merged into what one process would have given. */
#ifndef MXOF_REPORT_EXPERIMENT_MERGE_H
#define MXOF_REPORT_EXPERIMENT_MERGE_H

#include "report/experiment/results.h"

enum { MAX_RESULTS_MB = 1000 };

/* Checks each document of `run` or `compare` in a file's bytes, and appends it to an array. */
bool results_parse(json_t *documents, Text *bytes, const char *path, MxofError *error);

/* One document with all the runs by seed. Refuses other settings and repeated seeds with NULL. */
json_t *results_merge(const char *const *paths, int count, MxofError *error);

#endif
