/*
 * Who helped whom. What a task saved is its twin's mistakes less its own. That sum is shared among
 * its sources by how much of its OL's fitness rested on each one's CFs while the saving arose, and
 * by how hard that source's own problem is. A CF that was only passed on counts for the task that
 * found it. This only watches a run.
 */
#ifndef MXOF_REPORT_EXPERIMENT_HELP_H
#define MXOF_REPORT_EXPERIMENT_HELP_H

#include "learner/multitask/system.h"

enum { NO_LOAN = -1, MOST_LOANS = 32, MOST_FINDERS = 4 };

typedef struct {
    int source;
    float share;
} Find;

/* One CF that a task took. */
typedef struct {
    int fragment; /* in the Help's store */
    int giver;
    int trial; /* of the run */
    int picks;
    CandidateKind kind;         /* if it won an audition */
    Find finders[MOST_FINDERS]; /* whose shares add up to 1 */
    double gained, lost; /* each epoch's gap to the twin, times how far the OL rested on it then */
} Loan;

typedef struct {
    Loan loans[MOST_LOANS];
    int loan_count;
    TaskSet drawn_on; /* those open to it while it parted from its twin with no loan */
    double hardship;  /* the twin's mistakes, if the task is solved; or 0 */
    double gap;       /* the twin's mistakes less the task's, when last noted */
} Account;

typedef struct {
    FragmentStore store;
    int compact_above;
    Account *accounts; /* by task */
    int task_count;
} Help;

typedef struct {
    int source; /* NO_TASK in the odd case that there was none */
    int target;
    double saved; /* mistakes; negative for harm */
    int loan;     /* the weightiest, in the target's account; or NO_LOAN */
} Arrow;

typedef struct {
    Arrow *items;
    int count, capacity;
} Arrows;

void help_init(Help *help);
void help_copy(Help *copy, const Help *help);
void help_free(Help *help);

/* Takes note of the epoch that has just ended, given each twin's mistakes so far. Tasks on data
 * have no account, since they can learn their rows by heart. */
void help_note(Help *help, const System *system, const double *twin_mistakes);

/* The same beside a twin that has had the same trials. Without one, every epoch counts alike. */
void help_note_beside(Help *help, const System *system, const System *twin);

/* Whether any name or test in a CF is in a loan to the task. */
bool help_lent_a_leaf(const Help *help, int task, const FragmentStore *store, int fragment);

/* Adds the arrows into a task, largest first. They add up to `saved`. */
void help_share(Arrows *arrows, const Help *help, int target, double saved);

#endif
