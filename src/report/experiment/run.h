/* Running a scenario without a screen, on one seed or many. */
#ifndef MXOF_REPORT_EXPERIMENT_RUN_H
#define MXOF_REPORT_EXPERIMENT_RUN_H

#include "base/monitor.h"
#include "learner/multitask/system.h"
#include "report/experiment/run_log.h"

enum { MAX_RUNS = 10000 };

typedef struct {
    const Scenario *scenario;
    int64_t first_seed;
    int runs;
    bool until_solved;
    int jobs;
    Monitor *monitor; /* these two may be NULL */
    RunLog *run_log;
    bool resplit;        /* with data, each seed holds out other rows */
    bool benefit;        /* measure it in each run, for each source */
    const json_t *alone; /* the same seeds' runs without transfer, to share out help by; or NULL */
} Plan;

bool plan_finished(const Plan *plan, const System *system);

/* Advances an unfinished system by a fraction of a second. */
bool plan_step(const Plan *plan, System *system, MxofError *error);

/* Advances a system to the plan's end, or until the monitor says stop. */
bool plan_advance(const Plan *plan, System *system, MxofError *error);

/* A piece of work that may use `workers` for the tasks of its system. */
typedef bool PieceOfWork(void *context, int index, Workers *workers, MxofError *error);

/* Does independent pieces on `jobs` threads: side by side if there are enough, else in turn. */
bool run_pieces(int count, int jobs, PieceOfWork *piece, void *context, MxofError *error);

/* The results document of the runs that finished. NULL on failure. */
json_t *plan_run(const Plan *plan, MxofError *error);

#endif
