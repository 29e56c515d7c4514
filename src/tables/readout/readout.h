/*
 * The shared read-out, our extension. All tasks' rules are one hidden layer, as in an ELM, and each
 * task has a linear output over it. A second output is over Gaussian neurons, and a third is the
 * task's short list. Their weighted sum is calibrated into a probability.
 */
#ifndef MXOF_TABLES_READOUT_READOUT_H
#define MXOF_TABLES_READOUT_READOUT_H

#include <stdatomic.h>

#include "base/task_set.h"
#include "tables/distil/lists.h"
#include "tables/readout/neurons.h"

typedef enum { PART_RULES, PART_NEURONS, PART_LIST, READOUT_PARTS } ReadoutPart;

/* How sites learn from each other. The last two are baselines, which use no rules. */
typedef enum { POOL_AS_FITS, POOL_NONE, POOL_ALL, POOLINGS } Pooling;

typedef struct Readout Readout;

typedef struct {
    const Split *split;
    const RuleBook *books; /* by task; one without rules has not joined */
    const int *examples;   /* as in split_withhold */
    TaskSet silent;        /* tasks whose rules only they may use */
    bool sharing, neurons;
    bool apart;              /* each task gets a read-out of its own, on its lone split */
    const atomic_bool *stop; /* may be NULL */
    Pooling pooling;
    int trial;     /* that the books are from */
    bool ruleless; /* the books only say who has joined */
    /* NULL, or one of the same plan but for the rules. It lends its neurons, and must outlive this
     * one. */
    const Readout *lender;
} ReadoutPlan;

static inline bool readout_plan_pools_sites(const ReadoutPlan *plan)
{
    return plan->sharing && plan->neurons && !plan->apart && split_has_sites(plan->split);
}

/* Neurons on the rows of some tasks. */
typedef struct {
    Neurons neurons;
    float *weights; /* by neuron, then task */
    TaskSet tasks;
    Fit fit;       /* that the weights were scaled from; it is not saved */
    bool borrowed; /* the neurons and the fit are */
} NeuronLayer;

struct Readout {
    const Split *split;
    Readout *lone[MAX_TASKS]; /* if the tasks are apart, these are all that it has */
    int tasks;
    int trial;           /* at which its rules were taken */
    TaskSet answering;   /* the tasks that have an output */
    RuleBook hidden;     /* a rule's action is its task */
    NeuronLayer *layers; /* at most one for each task */
    int layer_count;
    DecisionList *lists; /* by task; their CFs are in `hidden` too */

    /* A task's score is its offset, and the weights of the rules that match, of the neurons, and of
     * its list. */
    float *rule_weights; /* by rule, then task */
    float list_weights[MAX_TASKS], offsets[MAX_TASKS];
    float slopes[MAX_TASKS], shifts[MAX_TASKS]; /* from a score to log-odds */
    float *draws;     /* by source, then target: its share of the rules' sway */
    float *agreement; /* likewise among sites, or NULL: the correlation of what they learn alone */
    float *pulls;     /* with it, but not saved: how alike their weights were taken to be */
};

/* The split must outlive it. Both give NULL when memory runs out, and a fit also if it is told to
 * stop. */
Readout *readout_new(const Split *split);
Readout *readout_fit(const ReadoutPlan *plan);

/* Accepts NULL. */
void readout_free(Readout *readout);

static inline const Readout *readout_of_task(const Readout *readout, int task)
{
    return readout->lone[task] ? readout->lone[task] : readout;
}

static inline double readout_draws(const Readout *readout, int source, int target)
{
    return (double)readout_of_task(readout, target)->draws[source * readout->tasks + target];
}

static inline double readout_agreement(const Readout *readout, int a, int b)
{
    return readout->agreement ? (double)readout->agreement[a * readout->tasks + b] : 0;
}

/* Whether these are sites that all have their answers from the neurons that they share. */
bool readout_ignores_rules(const Readout *readout);

/* The neurons that a task reads, or NULL. */
const NeuronLayer *readout_layer(const Readout *readout, int task);
void layer_free(NeuronLayer *layer);

/* A list's probability of class 1, where the rule at that place decides. */
static inline float list_chance_of_yes(const DecisionList *list, int place)
{
    return list->rules[place].class ? list->rules[place].chance : 1 - list->rules[place].chance;
}

/* For up to BATCH_SIZE rows. `chances` is by row, then task. With `labelled_only`, a site's chance
 * means nothing on a row that it has no label for. False when memory runs out. */
bool readout_answer(const Readout *readout, const EncodedRows *encoded, const int *rows, int count,
                    bool labelled_only, float *chances);

/* When reading, it must be new. */
void readout_archive(Readout *readout, bool apart, Archive *archive);

#endif
