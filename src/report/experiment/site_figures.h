/* Held-out figures for each site, beside those of each site alone and of all rows pooled. */
#ifndef MXOF_REPORT_EXPERIMENT_SITE_FIGURES_H
#define MXOF_REPORT_EXPERIMENT_SITE_FIGURES_H

#include "report/output/json.h"
#include "report/predict/predictor.h"

typedef struct {
    int site, fold;
    bool label;
    float chances[POOLINGS];
} SiteAnswer;

/* All zeros is empty. */
typedef struct {
    SiteAnswer *items;
    int count, capacity;
} SiteAnswers;

/* Adds the predictor's answers to its held-out rows, and those of the two baselines. */
void site_answers_add(SiteAnswers *answers, const Predictor *predictor, int fold);

/* Sets "sites" and "site_means" in the object. */
void site_figures_add(json_t *held_out, const Setup *setup, const SiteAnswers *answers);

/* Those, as a table. Nothing if the object has none. */
void site_figures_print(Text *out, const json_t *held_out, const json_t *settings);

#endif
