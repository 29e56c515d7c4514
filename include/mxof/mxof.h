/*
 * The mXOF engine: make a scenario, start a system on it, advance it, read the results. See
 * mxof(3).
 *
 * The engine never prints or exits and shares nothing among systems, so any number of them may run
 * in one process, each on one thread at a time. A scenario and a seed give one result, however the
 * trials are divided among calls. Tasks are numbered from 0 in the scenario's order. A call that
 * asks about a task which is not there gives NULL, NaN or 0.
 */
#ifndef MXOF_MXOF_H
#define MXOF_MXOF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#define MXOF_VERSION "0.3.0"

typedef enum { MXOF_OK = 0, MXOF_FAILURE = 1, MXOF_BAD_INPUT = 2 } MxofStatus;

/* Why a call failed, or MXOF_OK if it did not. The message is one line of UTF-8 that is safe to
 * show on a terminal. */
typedef struct {
    MxofStatus status;
    char message[768];
} MxofError;

typedef struct MxofScenario MxofScenario;
typedef struct MxofSystem MxofSystem;

/* The version of the library that is linked. */
const char *mxof_version(void);

/* Scenarios. Each call that makes one returns NULL on failure. */

/* Reads and validates a YAML file, or a shipped scenario by name. */
MxofScenario *mxof_scenario_load(const char *name, MxofError *error);

/* The same from YAML text. */
MxofScenario *mxof_scenario_parse(const char *yaml, MxofError *error);

/* With the default settings, and no tasks yet. */
MxofScenario *mxof_scenario_new(MxofError *error);

/* A table of numbers, row after row, with NaN for a missing value. */
typedef struct {
    const double *values;
    int count, columns;
    const char *const *names; /* of the columns; may be NULL */
} MxofRows;

/* A task for each class or label, as --target gives them. It copies the rows, and holds none out.
 */
MxofScenario *mxof_scenario_from_rows(const MxofRows *rows, const char *targets, MxofError *error);

/* Adds a task such as "even-parity 8" or "mine = (D0 ^ D1) & !D2". */
bool mxof_scenario_add_task(MxofScenario *scenario, const char *task, MxofError *error);

/*
 * Makes one instance. `inputs` holds a random 0 or 1 for each bit, and may be changed. Returns the
 * class, 0 or 1, or -1 to skip it. Instances are made ahead, and again after a load, so a run is
 * repeatable if this depends on nothing but `inputs` and `random`.
 */
typedef int MxofInstanceSource(void *context, uint64_t random, uint8_t *inputs);

bool mxof_scenario_add_callback(MxofScenario *scenario, const char *name, int bits,
                                MxofInstanceSource *source, void *context, MxofError *error);

enum { MXOF_ALL_TASKS = -1 };

/* Sets a parameter, or a key of the scenario or of one task, as mxof(5) names them. */
bool mxof_scenario_set(MxofScenario *scenario, int task, const char *key, const char *value,
                       MxofError *error);

/* A line on each thing that was guessed or left out in reading its data. */
const char *mxof_scenario_notices(const MxofScenario *scenario);

/* Accepts NULL. */
void mxof_scenario_free(MxofScenario *scenario);

/* Systems. */

/* Starts one learner per task. The scenario must outlive the system. NULL on failure. */
MxofSystem *mxof_system_new(const MxofScenario *scenario, int64_t seed, MxofError *error);

/* Accepts NULL. */
void mxof_system_free(MxofSystem *system);

/* Lets the tasks learn side by side, and so call their callbacks. No result depends on it. */
void mxof_system_set_threads(MxofSystem *system, int threads);

/* Gives every active task that many more trials. After a failure the system can only be freed. */
bool mxof_system_advance(MxofSystem *system, int trials, MxofError *error);

int mxof_system_trial(const MxofSystem *system);
int mxof_system_task_count(const MxofSystem *system);
const char *mxof_system_task_name(const MxofSystem *system, int task);

/* The share of the task's last 1,000 trials that it answered correctly before learning. */
double mxof_system_accuracy(const MxofSystem *system, int task);

/* The task's own trial count when its balanced accuracy first reached 0.99, or 0. */
int mxof_system_solved_at(const MxofSystem *system, int task);

/* RelSS(source, target) of Eq. 4, as of the last epoch's end. */
double mxof_system_relatedness(const MxofSystem *system, int source, int target);

/* Our own measure, from 0 to 1: the most that one thing of the source's has explained of
 * what the target could not without it. */
double mxof_system_evidence(const MxofSystem *system, int source, int target);

/* The number of CFs in the task's Observed List. */
int mxof_system_list_length(const MxofSystem *system, int task);

/* One of them as a formula, best first. It is good until the next such call. NULL past the last. */
const char *mxof_system_list_entry(MxofSystem *system, int task, int rank, double *fitness);

/* The picks of one CF from one source by one target, in one epoch. */
typedef struct {
    int trial;          /* at which the epoch ended */
    int source, target; /* the source is -1 for a teacher or a hint */
    int count;
    double relatedness;
    const char *cf;
    const char *route;  /* "relatedness" for Algorithm 1, or such as "probe" */
    const char *reason; /* a sentence on why it won an audition, or "" if it came another way */
} MxofTransfer;

typedef void MxofTransferListener(void *context, const MxofTransfer *transfer);

/* Has mxof_system_advance report every transfer, on the caller's thread. NULL ends that. */
void mxof_system_listen(MxofSystem *system, MxofTransferListener *listener, void *context);

/*
 * Fills in each task's probability for each row, row after row. The rows have the columns of the
 * training data, with or without its targets, or one for each bit of the widest Boolean task.
 */
bool mxof_system_predict(const MxofSystem *system, const MxofRows *rows, double *probabilities,
                         MxofError *error);

/* What those come from: "shared" for the read-out, or "vote" for Eq. 5. */
const char *mxof_system_predictor(const MxofSystem *system);

/* Writes a model that the program opens too. It never replaces a teacher, or a file that is not a
 * model. */
bool mxof_system_save(const MxofSystem *system, const char *path, MxofError *error);

/* To learn on, a task of a callback needs its namesake in `feeder`, which may be NULL. NULL on
 * failure. */
MxofSystem *mxof_system_load(const char *path, const MxofScenario *feeder, MxofError *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
