/*
 * Sites: tasks that each have rows of their own. One layer of neurons serves them all, and inner
 * cross-validation decides how far each site's weights are drawn towards the others'.
 */
#ifndef MXOF_TABLES_READOUT_SITES_H
#define MXOF_TABLES_READOUT_SITES_H

#include "tables/readout/readout.h"

typedef struct {
    NeuronLayer layer; /* of no tasks yet */
    float offsets[MAX_TASKS], slope, shift;
    double
        errors[MAX_TASKS]; /* each site's mean squared error on rows that it did not learn from */
    bool bent;             /* nearly linear neurons were not enough */
    float *agreement, *pulls; /* as in a read-out */
} SiteFit;

/* Between blas_enter and blas_leave. Its layer has no neurons if there are no rows. That and the
 * matrices are to be freed even after a failure. */
bool sites_fit(SiteFit *fit, const ReadoutPlan *plan);

#endif
