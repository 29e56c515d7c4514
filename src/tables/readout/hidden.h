/* The hidden layer of rules: which join it, and the outputs over them. */
#ifndef MXOF_TABLES_READOUT_HIDDEN_H
#define MXOF_TABLES_READOUT_HIDDEN_H

#include "tables/readout/readout.h"

/* Takes each task's fittest experienced rules, each condition once a task. False when memory runs
 * out. */
bool hidden_gather(Readout *readout, const ReadoutPlan *plan);

/*
 * Fits outputs over the rules of the tasks in `sources`. The fit's coefficients are for all hidden
 * rules, and `offsets` gets what to add to each output.
 */
bool hidden_fit(const Readout *readout, TaskSet sources, const int *rows, Regression regression,
                Fit *fit, float *offsets);

/* Fills in `draws`, from the final weights. */
bool hidden_measure_draws(Readout *readout);

#endif
