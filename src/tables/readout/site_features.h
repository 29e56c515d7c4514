/* The sites' training rows as a few uncorrelated features, made from neurons, and their sums by
 * fold. */
#ifndef MXOF_TABLES_READOUT_SITE_FEATURES_H
#define MXOF_TABLES_READOUT_SITE_FEATURES_H

#include "tables/readout/readout.h"
#include "tables/regression/coupled.h"

enum { INNER_FOLDS = 4 };

typedef struct {
    const Split *split;
    int sites, count;
    int *rows;                /* in random order */
    uint8_t *folds;           /* by place in `rows` */
    float *weights, *targets; /* likewise; at first those of the rows, and their labels */
    Neurons neurons;

    int features;
    float *fired;                                /* by place, then neuron */
    double basis[MOST_FEATURES * MOST_FEATURES]; /* by feature, then neuron */
    double variances[MOST_FEATURES];
    double (*centres)[MOST_FEATURES]; /* each site's mean of each neuron; that of all rows, if it
                                         has none */
    double rates[MAX_TASKS], sizes[MAX_TASKS];
    Sums *held, *kept; /* by fold, then site; `kept` ends with those of all rows */
} SiteFeatures;

/* To be freed even after a failure. */
bool site_features_init(SiteFeatures *features, const ReadoutPlan *plan);
void site_features_free(SiteFeatures *features);

/* Works everything out for the neurons as they now are. */
bool site_features_renew(SiteFeatures *features);

/* Given each place's score so far, and the line from those to log-odds, makes the next fit a Newton
 * step of logistic regression. They must be renewed after it. */
void site_features_reweigh(SiteFeatures *features, const float *scores, float slope, float shift);

int site_of_place(const SiteFeatures *features, int place);

#endif
