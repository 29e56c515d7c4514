/*
 * Where a task's instances come from. A batch depends only on the seed, the task's name and the
 * trial at which it starts (with data, on its file instead of its name), so a twin sees the same
 * data and there is no state to save.
 */
#ifndef MXOF_PROBLEM_PROBLEM_H
#define MXOF_PROBLEM_PROBLEM_H

#include "base/random.h"
#include "fragment/store.h"
#include "problem/sampler.h"
#include "scenario/scenario.h"

typedef struct {
    const Column *inputs; /* one per attribute */
    Column truth;         /* what answers are scored against */
    Column taught;        /* the truth with noise, which earns the reward */
    Column labelled;      /* the other instances are skipped */
    Column passed_over;   /* answered, but not learned from */
} Batch;

typedef struct {
    ProblemKind kind;
    int attributes;
    Random instances, noise;
    FragmentStore formula_store;
    Literal formula;
    Sampler sampler;
    float prior;    /* the answer where no rule matches */
    float surplus;  /* the share of the negative rows to pass over */
    Column *values; /* the attributes, then the parts of a formula */
} Problem;

/* The problem is to be freed even after a failure. */
bool problem_init(Problem *problem, const Scenario *scenario, int task, int64_t seed,
                  MxofError *error);
void problem_free(Problem *problem);

/* A Boolean problem's classes for the attributes that are now in `values`. */
Column problem_labels(Problem *problem);

/* The instances from a trial on. They are good until the next call. */
Batch problem_draw(Problem *problem, int trial, float noise);

#endif
