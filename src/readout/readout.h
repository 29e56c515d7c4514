/*
 * The shared read-out, our extension. All tasks' rules are one hidden layer, as in an ELM, and each
 * task has a linear output over it. A second output is over Gaussian neurons, and a third is the
 * task's short list. Their weighted sum is calibrated into a probability.
 */
#ifndef MXOF_READOUT_READOUT_H
#define MXOF_READOUT_READOUT_H

#include <stdatomic.h>

#include "readout/neurons.h"
#include "readout/short_list.h"

typedef enum { PART_RULES, PART_NEURONS, PART_LIST, READOUT_PARTS } ReadoutPart;

typedef struct {
    const Split *split;
    const RuleBook *books; /* by task; one without rules has not joined */
    const int *examples;   /* as in split_withhold */
    uint64_t silent;       /* tasks whose rules only they may use */
    bool sharing, neurons;
    const atomic_bool *stop; /* may be NULL */
} ReadoutPlan;

typedef struct {
    const Split *split;
    int tasks;
    uint64_t answering; /* a bit for each task that has an output */
    RuleBook hidden;    /* a rule's action is its task */
    Neurons neurons;
    ShortList lists[MAX_TASKS]; /* their CFs are in `hidden` too */

    /* A task's score is its offset, and the weights of the rules that match, of the neurons, and of
     * its list. */
    float *rule_weights, *neuron_weights; /* by rule or neuron, then task */
    float list_weights[MAX_TASKS], offsets[MAX_TASKS];
    float slopes[MAX_TASKS], shifts[MAX_TASKS]; /* from a score to log-odds */
    float draws[MAX_TASKS][MAX_TASKS]; /* by source, then target: its share of the rules' sway */
} Readout;

/* The split must outlive it. Both give NULL when memory runs out, and a fit also if it is told to
 * stop. */
Readout *readout_new(const Split *split);
Readout *readout_fit(const ReadoutPlan *plan);

/* Accepts NULL. */
void readout_free(Readout *readout);

/* For up to BATCH_SIZE rows. `chances` is by row, then task. False when memory runs out. */
bool readout_answer(const Readout *readout, const EncodedRows *encoded, const int *rows, int count,
                    float *chances);

/* The hidden CFs' values on such a batch, which the caller frees; or NULL. */
BatchBits *readout_evaluate(const Readout *readout, const EncodedRows *encoded, const int *rows,
                            int count);

/* Turns one row's scores into chances, in place. */
void readout_calibrate(const Readout *readout, float *scores);

/* When reading, it must be new. */
void readout_archive(Readout *readout, Archive *archive);

#endif
