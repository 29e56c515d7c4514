/*
 * Where a task's instances come from. A batch depends only on the seed, the task's name and the
 * trial at which it starts (with data, on its file instead of its name), so a twin sees the same
 * data and there is no state to save.
 */
#ifndef MXOF_LEARNER_PROBLEM_PROBLEM_H
#define MXOF_LEARNER_PROBLEM_PROBLEM_H

#include "base/random.h"
#include "learner/fragment/names.h"
#include "learner/problem/few.h"
#include "learner/problem/kind.h"
#include "learner/problem/sampler.h"
#include "learner/problem/survey.h"
#include "learner/problem/truth_table.h"

/* What a task learns. */
typedef struct {
    ProblemKind kind;
    const char *name; /* with the seed, it decides the instances */
    int bits;
    const char *formula;
    const FormulaNames *names;    /* may be NULL */
    MxofInstanceSource *callback; /* NULL in a model that was loaded without it */
    void *context;
    int output;              /* from 1: a bit of the formula's number, or of the table; or 0 */
    const TruthTable *table; /* in place of a formula; may be NULL */
    int examples;            /* all that it is ever taught, or 0 for no end of them */
    float noise;             /* in those */
    Surveys *surveys;        /* NULL for no near misses */
} ProblemSpec;

/* For a task on data. */
typedef struct {
    const Split *split;
    int task;
    float imbalance;
    const int *examples; /* by task, the most rows of its class, or 0; may be NULL */
    bool alone;          /* it draws its rows as a first file would */
} DataSource;

typedef struct {
    const BatchBits *inputs; /* one per attribute */
    BatchBits truth;         /* what answers are scored against */
    BatchBits taught;        /* the truth with noise, which earns the reward */
    BatchBits labelled;      /* the other instances are skipped */
    BatchBits passed_over;   /* answered, but not learned from */
    BatchBits unscored;      /* learned from, but not counted */
} Batch;

typedef struct {
    ProblemKind kind;
    int attributes;
    Random instances, noise;
    uint64_t branch; /* unless 0, other luck from trial `branched_at` on */
    int branched_at;
    float surplus; /* the share of the negative rows to pass over */
    const FormulaNames *names;
    FragmentStore formula_store; /* its attributes go on to the end of the last group */
    Literal formula;
    int output; /* of the table */
    const TruthTable *table;
    BatchBits specified;  /* where the last labels count: the input can occur, and has a class */
    const Border *border; /* NULL if all draws are uniform */
    BatchBits *border_room;
    FewExamples few;
    Sampler sampler;
    MxofInstanceSource *callback;
    void *context;
    BatchBits *values; /* the attributes, then the parts of a formula */
} Problem;

/* The problem is to be freed even after a failure. */
bool problem_init(Problem *problem, const ProblemSpec *spec, DataSource data, int64_t seed,
                  MxofError *error);
void problem_free(Problem *problem);

/* A Boolean problem's classes for the attributes that are now in `values`. */
BatchBits problem_labels(Problem *problem);

/* The trial at which the batch with this trial in it began. No batch crosses an epoch's end. */
static inline int batch_start(int trial, int first_trial, int epoch)
{
    const int from = max_int(trial - trial % epoch, first_trial);
    return trial - (trial - from) % BATCH_SIZE;
}

/* The instances from a trial on. They are good until the next call. */
Batch problem_draw(Problem *problem, int trial, float noise);

#endif
