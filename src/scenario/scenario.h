/*
 * A scenario: the tasks, the settings, the changes along the way and a guided tour.
 *
 * Its text lives in its arena and all else is held by value, so scenario_borrow makes a cheap
 * variant, such as the twin without transfer, that is good for as long as the original lives.
 */
#ifndef MXOF_SCENARIO_SCENARIO_H
#define MXOF_SCENARIO_SCENARIO_H

#include "dataset/corpus.h"
#include "fragment/print.h"
#include "problem/kind.h"
#include "xof/parameters.h"

enum { MAX_EVENTS = 256, MAX_TOUR_STEPS = 64, MAX_FORMULA = 8000, MAX_PACE = 10000000 };

#define MAX_SEED 9e15 /* below 2^53, so that any JSON reader keeps it exact */

typedef enum { TRANSFER_OFF, TRANSFER_RELATEDNESS, TRANSFER_PROBING } TransferMode;

extern const char *const transfer_names[];

/* The screen's twin never transfers. It has the tasks' own learners, or one of the baselines. */
typedef enum { TWIN_ALONE, TWIN_XCS = LEARNER_XCS, TWIN_XCSCFC = LEARNER_XCSCFC } TwinKind;
extern const char *const twin_names[];

typedef struct {
    const char *name;
    ProblemKind problem;
    int bits;
    const char *formula;
    const char *target, *file; /* for a task on data */
    WordList classes;
    float noise;
    int starts_at;
    bool own_learner;
    LearnerKind learner;
    Overrides parameters;
} TaskSpec;

typedef enum { EVENT_TRANSFER, EVENT_NOISE, EVENT_RETIRE, EVENT_ADD } EventKind;

/* A change at the first epoch's end from trial `at` on. An added task is among the tasks. */
typedef struct {
    int at;
    EventKind kind;
    int task;
    TransferMode transfer;
    float noise;
} Event;

typedef enum { CUE_TRIAL, CUE_SOLVED, CUE_JOINED, CUE_LISTED, CUE_ADOPTED, CUE_END } Cue;

typedef enum {
    PANEL_NONE,
    PANEL_ACCURACY,
    PANEL_RELATEDNESS,
    PANEL_LISTS,
    PANEL_TRANSFERS
} PanelName;

/* A caption, shown once those before it have been and its cue has come. */
typedef struct {
    int at;
    Cue when;
    int task;       /* or NO_TASK for any */
    const char *cf; /* or NULL for any */
    const char *say;
    bool pause;
    PanelName highlight;
} TourStep;

struct MxofScenario {
    const char *path; /* or the name of a shipped one */
    const char *title, *description;
    int64_t seed;
    int trials;
    Recipe recipe;
    LearnerKind learner;
    TwinKind twin;
    int pace;
    TransferMode transfer;
    Overrides parameters;
    bool overridden; /* by flags, in a way that changes the result */
    DataSpec data;
    Dataset *dataset;    /* NULL for Boolean problems, and in a saved model */
    Corpus *corpus;      /* NULL for Boolean problems */
    bool owns_data;      /* those two, which a borrowed scenario does not */
    const char *notices; /* a line on each thing that was guessed in reading its files */
    const AttributeName *attribute_names; /* NULL for D0, D1 and so on */
    int task_count, event_count, tour_count;
    TaskSpec tasks[MAX_TASKS];
    Event events[MAX_EVENTS];
    TourStep tour[MAX_TOUR_STEPS];
    Arena arena;
};

typedef MxofScenario Scenario;

/* What the events have made of a task by some trial. */
typedef struct {
    float noise;
    bool retired;
} TaskState;

static inline Notation scenario_notation(const Scenario *scenario, const FragmentStore *store)
{
    return (Notation){store, scenario->attribute_names};
}

/* With defaults and no tasks. NULL when memory runs out. */
Scenario *scenario_new(const char *path);

/* A copy that shares the original's text. It is freed like any other. */
Scenario *scenario_borrow(const Scenario *original);

/* The task's learner, or for NO_TASK the scenario's. */
LearnerKind scenario_learner(const Scenario *scenario, int task);

/* Gives every task one learner. */
void scenario_fix_learner(Scenario *scenario, LearnerKind learner);

/* The recipe, under the scenario's parameters, under the task's unless that is NO_TASK. */
Parameters scenario_parameters(const Scenario *scenario, int task);

/* Sets a parameter of every task from "KEY=VALUE". */
bool scenario_set(Scenario *scenario, const char *assignment, MxofError *error);

/* Uses one transfer mode throughout, dropping the events that would switch it. */
void scenario_fix_transfer(Scenario *scenario, TransferMode transfer);

/* NO_TASK, with the nearest name in the error, if there is none. */
int scenario_find_task(const Scenario *scenario, const char *name, MxofError *error);

/* Appends a valid task, naming it after its problem if it has no name. */
bool scenario_add_task(Scenario *scenario, TaskSpec task, MxofError *error);

bool scenario_add_event(Scenario *scenario, Event event, MxofError *error);

enum { MAX_DATA_PATHS = MAX_TASKS + 2 };

/* Lists the members that name a data file, and returns how many there are. */
int scenario_data_paths(Scenario *scenario, const char **paths[MAX_DATA_PATHS]);

/* Checks the limits that no single setting decides. */
bool scenario_check_size(const Scenario *scenario, MxofError *error);

TransferMode scenario_transfer_at(const Scenario *scenario, int trial);
TaskState scenario_task_at(const Scenario *scenario, int task, int trial);

/* Such as "hierarchical-carry, 12 bits". */
void task_describe(Text *out, const TaskSpec *task);

/* Such as "hmux9 retires". */
void event_describe(Text *out, const Scenario *scenario, const Event *event);

#endif
