/*
 * The one place where predictions are made. A predictor takes instances and gives each task's
 * probability and the grounds for it, by one of the methods below. It never changes a learner.
 */
#ifndef MXOF_REPORT_PREDICT_PREDICTOR_H
#define MXOF_REPORT_PREDICT_PREDICTOR_H

#include "discover/answer.h"
#include "learner/multitask/system.h"
#include "tables/readout/readout.h"

/* The row for NAME needs a PredictionMethod called NAME_method, in a file of that name. */
#define PREDICTION_METHODS(METHOD) METHOD(vote) METHOD(readout) METHOD(answer)

typedef struct Predictor Predictor;

/* Up to BATCH_SIZE: rows of data, or else the values of a task's own attributes. */
typedef struct {
    const EncodedRows *encoded;
    const int *rows;
    int count;
    const BatchBits *inputs;
    bool labelled_only; /* a site need not answer the rows of the others */
} Instances;

typedef struct {
    float chances[MAX_TASKS][BATCH_SIZE]; /* of class 1. Those of a row's classes add up to 1. */
    int classes[BATCH_SIZE];              /* NO_TASK where each task answers for itself */
} Prediction;

/* A condition that speaks for an answer where it holds. */
typedef struct {
    Conjunction condition;
    float weight;
} Ground;

/* The grounds for one answer of one task. Start with all zeros. */
typedef struct {
    const FragmentStore *store;
    Ground *items;
    int count, capacity;
    Arena arena;
} Grounds;

/* Each function is false when memory runs out. */
typedef struct {
    const char *name;   /* as in --readout and the JSON */
    const char *phrase; /* for sentences */
    /* Fills in the chances of at least the tasks that have a bit in `tasks`. */
    bool (*ask)(const Predictor *predictor, TaskSet tasks, Instances instances, Prediction *out);
    bool (*explain)(const Predictor *predictor, int task, bool answer, Grounds *out);
} PredictionMethod;

#define DECLARE_METHOD(name) extern const PredictionMethod name##_method;
PREDICTION_METHODS(DECLARE_METHOD)

/* It borrows what its method needs, for the tasks that it will be asked about. */
struct Predictor {
    const PredictionMethod *method;
    const Setup *setup;
    int64_t seed; /* decides ties between classes */
    const RuleBook *books[MAX_TASKS];
    const Readout *readout;
    const Answer *answers[MAX_TASKS];
    RuleBook *copies; /* that it owns, or NULL */
};

/* Trains a read-out on the system's rules in place of `*readout`, unless that is of this trial or
 * the setup asks for none. The caller owns it. False when memory runs out. */
bool predictor_fit_readout(Readout **readout, const System *system);

/* By a read-out of the system, or without one by the vote. It trains nothing, and is to be
 * freed even after a failure, which is one of memory. */
bool predictor_of_system(Predictor *predictor, const System *system, const Readout *readout);
void predictor_free(Predictor *predictor);

/* What a read-out is fitted by, but for the rules. */
ReadoutPlan predictor_readout_plan(const Setup *setup, int trial);

/* Asks about a task, or with NO_TASK about all, which also chooses each row's class. */
bool predictor_ask(const Predictor *predictor, int task, Instances instances, Prediction *out);

static inline bool prediction_says_yes(const Prediction *prediction, int task, int index)
{
    return prediction->classes[index] == NO_TASK ? prediction->chances[task][index] > 0.5F
                                                 : prediction->classes[index] == task;
}

/* The weightiest first. Free them in any case. */
bool predictor_explain(const Predictor *predictor, int task, bool answer, Grounds *out);
bool grounds_add(Grounds *grounds, Conjunction condition, float weight);
void grounds_free(Grounds *grounds);

/* Rows of data as a task has them, which differs if it learned apart. Free `own` in any case. */
bool instances_for_task(Instances *instances, const Setup *setup, int task, EncodedRows *own);

/* Each CF's value on the instances, which the caller frees; or NULL. */
BatchBits *instances_evaluate(Instances instances, const FragmentStore *store);

#endif
