/* A saved model's answers for the rows of a file. */
#ifndef MXOF_REPORT_EXPLAIN_PREDICTION_H
#define MXOF_REPORT_EXPLAIN_PREDICTION_H

#include "report/output/json.h"
#include "scenario/model/model.h"
#include "tables/data/read.h"

typedef struct {
    const char *path;
    TableFormat table_format;
    bool explain;
    Format format;
    bool probabilities, score;
    const char *id;    /* a column to carry through, or NULL */
    bool names_method; /* in a notice beside a table; the JSON always does */
} PredictOptions;

/* Adds the answers to `out`, and a line to `notices` for each thing that the user should know. */
bool prediction_print(Text *out, Text *notices, const Model *model, const PredictOptions *options,
                      MxofError *error);

#endif
