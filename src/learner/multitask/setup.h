/* All that the engine is told: the tasks, their parameters, the transfer mode and the events. */
#ifndef MXOF_LEARNER_MULTITASK_SETUP_H
#define MXOF_LEARNER_MULTITASK_SETUP_H

#include "learner/multitask/extensions/teacher_set.h"
#include "learner/multitask/transfer_rules.h"
#include "learner/problem/problem.h"

enum { MAX_EVENTS = 256, MAX_HINTS = 32 };

typedef struct {
    ProblemSpec problem;
    LearnerKind learner;
    Parameters parameters;
    float noise;
    int starts_at;
    bool silent;      /* it gives nothing to the others */
    uint64_t refused; /* the hash of a CF that it takes from nobody, for experiments; or 0 */
    WordList hints;   /* formulas that a person offers it */
    bool unaided;     /* it gets neither those nor teachers, for experiments */
} TaskSetup;

typedef enum {
    EVENT_TRANSFER,
    EVENT_NOISE,
    EVENT_RETIRE,
    EVENT_ADD,
    EVENT_HINT,
    EVENT_PROBLEM
} EventKind;

/* A change at the first epoch's end from trial `at` on. An added task is among the tasks. */
typedef struct {
    int at;
    EventKind kind;
    int task;
    TransferMode transfer;
    float noise;
    ProblemKind problem;
    const char *formula;       /* of a hint, or of the new problem */
    const FormulaNames *names; /* with a new problem, those that hold from then on */
    TaskSet followers;         /* and the other tasks whose formulas it changes by its name */
} Event;

/* Whether solved tasks' answers are auditioned. */
typedef enum { CONCEPTS_BY_MODE, CONCEPTS_ON, CONCEPTS_OFF } Concepts;

/* A plain value. The text and the data that it points to belong to whoever made it. */
typedef struct {
    int epoch;
    TransferMode transfer;
    const Split *split;                /* NULL for Boolean problems */
    const AttributeName *names;        /* NULL for D0, D1 and so on */
    const FormulaNames *formula_names; /* may be NULL */
    const TeacherSet *teacher_set;     /* may be NULL */
    Concepts concepts;

    int task_count, event_count;
    TaskSetup tasks[MAX_TASKS];
    Event events[MAX_EVENTS];
    int examples[MAX_TASKS]; /* with data, the most training rows of each task's class; 0 is no
                                limit */
    bool shared_readout;     /* in place of Eq. 5, with data */
    bool apart; /* each task learns from its lone split, just as if it were the only one */
} Setup;

/* What the events have made of a task by some trial. */
typedef struct {
    float noise;
    bool retired;
    ProblemSpec problem;
    int changed_at; /* the trial from which it has had that problem */
} TaskState;

TransferMode setup_transfer_at(const Setup *setup, int trial);

/* What the mode in force does, given the concepts setting and whether the tasks are on data. */
TransferRule setup_rule_at(const Setup *setup, int trial);

/* What names mean in formulas at that time. May be NULL. */
const FormulaNames *setup_names_at(const Setup *setup, int trial);

TaskState setup_task_at(const Setup *setup, int task, int trial);

static inline const char *setup_task_name(const Setup *setup, int task)
{
    return setup->tasks[task].problem.name;
}

/* Of a task, a teacher or a person with a hint. */
const char *setup_source_name(const Setup *setup, int source);

/* The rows that a task learns from, with its tests. NULL for a Boolean problem. */
static inline const Split *setup_task_split(const Setup *setup, int task)
{
    return setup->apart ? setup->split->lone[task] : setup->split;
}

/* For a task's CFs. */
static inline Notation setup_notation(const Setup *setup, int task, const FragmentStore *store)
{
    return (Notation){store, setup->apart ? setup->split->lone[task]->encoding.names : setup->names,
                      .parts = setup->formula_names};
}

/* Makes the tasks learn from another split of the same data. */
static inline void setup_use_split(Setup *setup, const Split *split)
{
    setup->split = split;
    setup->names = split->encoding.names;
}

/* Removes the switches of transfer, and returns how many events are left. */
int events_drop_transfer(Event *events, int count);

/* Such as "hmux9 retires". */
void event_describe(Text *out, const Setup *setup, const Event *event);

#endif
