/* Figures of held-out probabilities. */
#ifndef MXOF_REPORT_EXPERIMENT_METRICS_H
#define MXOF_REPORT_EXPERIMENT_METRICS_H

#include "report/output/json.h"
#include "tables/dataset/dataset.h"

/* Both are by row, then task. */
typedef struct {
    int rows, tasks;
    bool multiclass;
    float *chances;
    int8_t *labels; /* NO_LABEL where there is none */
    int *folds;     /* by row: which model answered it */
} Forecasts;

typedef struct {
    double auc, average_precision;
} RankQuality;

/* The AUC is of pairs within one fold, and NaN without any. Across folds it would be too low, since
 * a fold with more of a class has a model that saw less of it. */
RankQuality metrics_rank(const Forecasts *forecasts, int task);

/* Sets "auc" and "average_precision" of each of the document's "classes", and its overall figures.
 */
void metrics_add(json_t *document, const Forecasts *forecasts);

/* Those overall figures, in two lines. */
void metrics_print(Text *out, const json_t *document);

#endif
