/*
 * A scenario: the tasks, the settings, the changes along the way and a guided tour.
 *
 * Its text lives in its arena and all else is held by value, so scenario_borrow makes a cheap
 * variant, such as an arm of a comparison, that is good for as long as the original lives.
 */
#ifndef MXOF_SCENARIO_SCENARIO_H
#define MXOF_SCENARIO_SCENARIO_H

#include "learner/fragment/expression.h"
#include "learner/multitask/system.h"
#include "scenario/panels.h"

enum { MAX_TITLE = 200, MAX_TOUR_STEPS = 64, MAX_PACE = 10000000 };

#define MAX_SEED 9e15 /* below 2^53, so that any JSON reader keeps it exact */

/* The screen's twin never transfers. It has the tasks' own learners, or one of the baselines. */
typedef enum { TWIN_ALONE, TWIN_XCS = LEARNER_XCS, TWIN_XCSCFC = LEARNER_XCSCFC } TwinKind;
extern const char *const twin_names[];

/* How the tasks' rules answer for a row of data. */
typedef enum { READOUT_AUTO, READOUT_SHARED, READOUT_VOTE } ReadoutKind;
extern const char *const readout_names[];

typedef struct {
    const char *name;
    ProblemKind problem;
    int bits;
    const char *formula;
    int output; /* from 1: which bit of the formula's number, or which output of the table */
    bool fed;   /* by a callback, which a model cannot keep */
    MxofInstanceSource *callback;
    void *context;
    const char *target, *file; /* for a task on data */
    WordList classes;
    const char *otherwise;

    int examples;
    float noise;
    int starts_at;
    bool silent; /* it gives nothing to the others */
    WordList hints;
    int width; /* only while it is read: the bits of its formula's value */
    int from;  /* only while it is read: the smallest size of a ladder */
    bool own_learner;
    LearnerKind learner;
    Overrides parameters;
} TaskSpec;

/* What a site calls its answer. */
static inline const char *task_class_name(const TaskSpec *task, bool yes)
{
    if (yes)
        return task->classes.count ? task->classes.words[0] : "yes";
    return task->otherwise ? task->otherwise : "no";
}

typedef enum { CUE_TRIAL, CUE_SOLVED, CUE_JOINED, CUE_LISTED, CUE_ADOPTED, CUE_END } Cue;

/* What a step opens. Pages are about its task. */
typedef enum {
    OPEN_NONE,
    OPEN_ZOOM,
    OPEN_TASK,
    OPEN_CF,
    OPEN_TRANSFER,
    OPEN_PAIR,
    OPEN_EXPERIMENT,
    OPEN_RULES,
    OPEN_CHARTS,
    OPEN_NETWORK,
    OPEN_EVENTS,
    OPEN_CONFUSION,
    OPEN_ASELM,
    OPEN_WHAT_IF,
    OPEN_TRIAL
} Opening;

enum { MAX_CHOICES = 4 };

/* A caption, shown once those before it have been and its cue has come. */
typedef struct {
    int at;
    Cue when;
    int task;       /* or NO_TASK for any */
    const char *cf; /* or NULL for any */
    const char *say;
    bool pause;
    int highlight; /* 1 + a PanelId, or 0 for none */
    Opening open;
    WordList choices; /* if it is a question */
    int answer;       /* from 1, or 0 */
    bool reveal;      /* it tells the answer to the last question */
} TourStep;

struct MxofScenario {
    const char *path; /* or the name of a shipped one */
    const char *title, *description, *topic;
    int64_t seed;
    int trials;
    Recipe recipe;
    LearnerKind learner;
    TwinKind twin;
    int pace;
    TransferMode transfer;
    ReadoutKind readout;
    bool concepts;
    bool transfer_given,
        concepts_given; /* if not, the one follows the recipe and the other the mode */

    WordList teachers;
    TeacherSet *teacher_set; /* what they know, once they are loaded; or NULL */
    Overrides parameters;
    WordList origins; /* of a saved model: the files of its scenario and its teachers */
    bool from_model, lists_tasks;
    bool old_names;  /* it was first saved when formulas could not name tasks, so names may clash */
    bool overridden; /* by flags, in a way that changes the result */
    DataSpec data;
    const MxofRows *rows_in_memory; /* only while it loads */
    Dataset *dataset;               /* NULL for Boolean problems, and in a saved model */
    Split *split;                   /* NULL for Boolean problems */
    bool owns_data; /* those two, the names and the teachers, which a borrowed scenario does not */
    const char *notices; /* a line on each thing that was guessed in reading its files */
    const AttributeName *attribute_names; /* NULL for D0, D1 and so on */
    FormulaNames *formula_names;          /* at the start of the run; NULL on data */

    Surveys *surveys;        /* NULL unless it has numbers or boards */
    const TruthTable *table; /* or NULL; in the arena, since a Setup may outlive a borrowed copy */
    int task_count, event_count, tour_count;
    TaskSpec tasks[MAX_TASKS];
    Event events[MAX_EVENTS];
    TourStep tour[MAX_TOUR_STEPS];
    Arena arena;
};

typedef MxofScenario Scenario;

/* With defaults and no tasks. NULL when memory runs out. */
Scenario *scenario_new(const char *path, MxofError *error);

/* Accepts NULL. */
void scenario_free(Scenario *scenario);

/* A copy that shares the original's text. It is freed like any other. */
Scenario *scenario_borrow(const Scenario *original);

/* The task's learner, or for NO_TASK the scenario's. */
LearnerKind scenario_learner(const Scenario *scenario, int task);

bool scenario_shares_readout(const Scenario *scenario);

/* Whether its tasks on data are to share nothing at all. Classes are one question, and never are.
 */
bool scenario_learns_apart(const Scenario *scenario);

/* Gives every task one learner. */
void scenario_fix_learner(Scenario *scenario, LearnerKind learner);

/* The recipe, under the scenario's parameters, under the task's unless that is NO_TASK. */
Parameters scenario_parameters(const Scenario *scenario, int task);

/* Sets a parameter of every task from "KEY=VALUE". */
bool scenario_set(Scenario *scenario, const char *assignment, MxofError *error);

/* Uses one transfer mode throughout, dropping the events that would switch it. */
void scenario_fix_transfer(Scenario *scenario, TransferMode transfer);

/* The mode that it has unless one is given. */
TransferMode scenario_usual_transfer(const Scenario *scenario);

/* NO_TASK, with the nearest name in the error, if there is none. */
int scenario_find_task(const Scenario *scenario, const char *name, MxofError *error);

/* Appends a valid task, naming it after its problem if it has no name. */
bool scenario_add_task(Scenario *scenario, TaskSpec task, MxofError *error);

/* The same, with copies of its name and formula. */
bool scenario_add_task_copy(Scenario *scenario, TaskSpec task, MxofError *error);

/* The event that adds the task, or -1. */
int scenario_adding_event(const Scenario *scenario, int task);

bool scenario_add_event(Scenario *scenario, Event event, MxofError *error);

enum { MAX_DATA_PATHS = MAX_TASKS + 2 };

/* Lists the members that name a data file, and returns how many there are. */
int scenario_data_paths(Scenario *scenario, const char **paths[MAX_DATA_PATHS]);

enum { MAX_SCENARIO_FILES = MAX_DATA_PATHS + MAX_TASKS + 1 };

/* Lists the files that it was made from: its own unless that is a model, its data and its teachers.
 */
WordList scenario_files(const char *paths[MAX_SCENARIO_FILES], const Scenario *scenario);

/* Checks the limits that no single setting decides. */
bool scenario_check_size(const Scenario *scenario, MxofError *error);

/* All that the engine needs of it. That points to the scenario's text and data. */
Setup scenario_setup(const Scenario *scenario);

/* The same for the twin, which never transfers. */
Setup scenario_twin_setup(const Scenario *scenario);

/* Starts a Boolean task's problem, which is to be freed even after a failure. */
bool scenario_problem(Problem *problem, const Scenario *scenario, int task, int64_t seed,
                      MxofError *error);

/* A system at trial 0, which the scenario must outlive. NULL on failure. */
System *scenario_start(const Scenario *scenario, int64_t seed, MxofError *error);

/* Such as "hierarchical-carry, 12 bits". */
void task_describe(Text *out, const TaskSpec *task);

#endif
