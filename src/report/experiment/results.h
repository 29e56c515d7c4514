/*
 * Results are kept as the JSON document that `run` prints. Tables are made from that document, so
 * results that were read back from files print exactly as fresh ones do.
 */
#ifndef MXOF_REPORT_EXPERIMENT_RESULTS_H
#define MXOF_REPORT_EXPERIMENT_RESULTS_H

#include "report/output/json.h"
#include "report/predict/assessment.h"
#include "scenario/scenario.h"

/* Every resolved setting that can change a result, except the seed. */
json_t *results_settings(const Scenario *scenario);

/* A document with no runs yet. */
json_t *results_new(const Scenario *scenario, bool until_solved);

/* One element of "runs". The read-out is NULL where the vote answers. */
json_t *results_of_system(const System *system, const Readout *readout);

/* Sets the held-out accuracy of the bred rules alone, and that of the read-out without them. */
void results_add_halves(json_t *object, double rules_alone, double without_rules);

/* Sets an object's "classes" and, where each row has one, its "confusion". */
void results_add_classes(json_t *object, const Setup *setup, const Assessment *assessment);

static inline json_t *results_runs(const json_t *document)
{
    return json_object_get(document, "runs");
}

static inline int results_run_count(const json_t *document)
{
    return json_count(results_runs(document));
}

/* A member of one run, or NULL. */
static inline json_t *results_of_run(const json_t *document, int run, const char *key)
{
    return json_object_get(json_item(results_runs(document), run), key);
}

static inline json_t *results_task(const json_t *document, int run, int task)
{
    return json_item(results_of_run(document, run, "tasks"), task);
}

static inline const json_t *results_setting(const json_t *document, const char *key)
{
    return json_object_get(json_object_get(document, "settings"), key);
}

static inline const json_t *results_task_settings(const json_t *document, int task)
{
    return json_item(results_setting(document, "tasks"), task);
}

static inline const char *results_task_name(const json_t *document, int task)
{
    return json_text_at(results_task_settings(document, task), "name");
}

static inline int64_t results_seed(const json_t *run)
{
    return json_integer_value(json_object_get(run, "seed"));
}

bool results_are_on_data(const json_t *document);
/* What answered for its rows of data, for a sentence. */
const char *results_predictor_phrase(const json_t *document);

int results_task_count(const json_t *document);

/* The points in the curve of a task that ran to the end. */
int results_curve_length(const json_t *document, int task);

/* A run that stopped early keeps its last accuracy. */
double results_curve_at(const json_t *task, int point);

/* The mean of the first `points` points, taken so. */
double results_area(const json_t *task, int points);

/* Where runs stop early their lengths differ, so only those up to the solution count. NaN in the
 * results of older releases. */
double results_mistakes(const json_t *document, const json_t *task);

/* Infinity for a task that was not solved. */
double results_solved_at(const json_t *task);

enum { MAX_ARMS = 12 };

static inline bool is_comparison(const json_t *document)
{
    return json_object_get(document, "arms") != NULL;
}

static inline int arm_count(const json_t *document)
{
    return is_comparison(document) ? json_count(json_object_get(document, "arms")) : 1;
}

static inline const json_t *arm_of(const json_t *document, int index)
{
    return is_comparison(document) ? json_item(json_object_get(document, "arms"), index) : document;
}

#endif
