/* From files to a data set. */
#ifndef MXOF_TABLES_DATASET_LOAD_H
#define MXOF_TABLES_DATASET_LOAD_H

#include "tables/dataset/dataset.h"

typedef struct {
    const DataSpec *spec;
    const char *shipped_text; /* the content of the spec's shipped set, if it names one */
    const LabelSpec *tasks;   /* without any, there is one for each class or label */
    int task_count;
    const MxofRows *numbers; /* in place of the spec's file, unless NULL */
} DataRequest;

/* The request's text must outlive the data set. NULL on failure. */
Dataset *dataset_load(const DataRequest *request, MxofError *error);

#endif
