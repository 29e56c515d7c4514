/* Help in a comparison, where the arm without transfer has run first and stands for the twins. */
#ifndef MXOF_REPORT_EXPERIMENT_HELP_REPORT_H
#define MXOF_REPORT_EXPERIMENT_HELP_REPORT_H

#include "report/experiment/help.h"
#include "report/output/json.h"

/* Watches one run beside the results of the same seed alone. */
typedef struct {
    Help help;
    const json_t *alone;
    double mistakes[MAX_TASKS]; /* of the twins so far, by their curves */
    int answers[MAX_TASKS];
} HelpWatch;

/* For each epoch's end, and the run's. */
void help_watch(HelpWatch *watch, const System *system);

/* Sets the "help" of the run's results, which are of the document's settings. */
void help_add_to_run(json_t *run, const json_t *document, const HelpWatch *watch,
                     const Setup *setup);

/* Over all seeds of a comparison, largest first; or NULL unless each has its "help". */
json_t *help_rows(const json_t *comparison);

/* What each task saved, and thanks to whom. */
void help_print(Text *out, const json_t *comparison);

#endif
