/*
 * The mXOF engine: load a scenario, start a system on it, advance it, read the results.
 *
 * The engine never prints or exits and has no global state, so any number of systems may run in
 * one process, each on one thread at a time. A scenario and a seed give one result, however the
 * trials are divided among calls. Tasks are numbered from 0 in the scenario's order.
 */
#ifndef MXOF_MXOF_H
#define MXOF_MXOF_H

#include <stdbool.h>
#include <stdint.h>

#define MXOF_VERSION "0.1.0"

typedef enum { MXOF_OK = 0, MXOF_FAILURE = 1, MXOF_BAD_INPUT = 2 } MxofStatus;

/* Why a call failed. The message is one line of UTF-8 that is safe to show on a terminal. */
typedef struct {
    MxofStatus status;
    char message[768];
} MxofError;

typedef struct MxofScenario MxofScenario;
typedef struct MxofSystem MxofSystem;

/* Reads and validates a YAML file, or a shipped scenario by name. NULL on failure. */
MxofScenario *mxof_scenario_load(const char *name, MxofError *error);

/* Accepts NULL. */
void mxof_scenario_free(MxofScenario *scenario);

/* Starts one learner per task. The scenario must outlive the system. NULL on failure. */
MxofSystem *mxof_system_new(const MxofScenario *scenario, int64_t seed, MxofError *error);

/* Accepts NULL. */
void mxof_system_free(MxofSystem *system);

/* Gives every active task that many more trials. After a failure the system can only be freed. */
bool mxof_system_advance(MxofSystem *system, int trials, MxofError *error);

int mxof_system_task_count(const MxofSystem *system);

/* The share of the task's last 1,000 trials that it answered correctly before learning. */
double mxof_system_accuracy(const MxofSystem *system, int task);

/* The task's own trial count when its balanced accuracy first reached 0.99, or 0. */
int mxof_system_solved_at(const MxofSystem *system, int task);

/* RelSS(source, target) of Eq. 4, as of the last epoch's end. */
double mxof_system_relatedness(const MxofSystem *system, int source, int target);

#endif
