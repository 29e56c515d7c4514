/* All that the screen shows of one moment. It shares nothing with the learner but fixed text. */
#ifndef MXOF_SCREEN_LIVE_SNAPSHOT_H
#define MXOF_SCREEN_LIVE_SNAPSHOT_H

#include "report/predict/assessment.h"
#include "screen/live/sheet_file.h"

/* Below this pace, more threads would only spend their time waiting. */
enum { THREADED_PACE = 20000 };

/* Which events of the timeline pause the run. */
typedef enum { STOP_NEVER, STOP_AT_SOLVED, STOP_AT_ALL } AutoPause;

/* What the user must decide before an order can be obeyed. */
typedef enum {
    QUESTION_NONE,
    QUESTION_DISCARD,
    QUESTION_SAVE,
    QUESTION_REPLACE,
    QUESTION_SHEET
} Question;

typedef struct {
    bool paused;
    int pace;
    double rate; /* trials per second, as measured */
    int seeking; /* the trial being replayed to, or -1 */
    int seek_start;
    AutoPause auto_pause;
    Question question; /* that the notice asks */
    bool finished;     /* the user has quit, and all is saved */
    SheetFile file;
    int notices; /* counts them, so that each is shown once */
    bool notice_is_error;
    char notice[sizeof((MxofError *)0)->message];
} Playback;

typedef struct {
    int solved_at;
    int solved_in; /* since its last change, if it has had one */
    int mistakes, mistakes_since;
} Standing;

typedef struct {
    TaskPhase phase;
    int trials;
    Standing own, twin;
    double balanced;
    int concept_at; /* the trial of its first concept, or 0 */
    int attributes;
    int64_t received;
    bool one_class;            /* its problem is a constant */
    int changed_at;            /* by its own trials, or 0 */
    int untaken, last_untaken; /* the tasks and teachers that it tested and took nothing from */
    bool untaken_hint;
    bool raw_list;      /* its OL is still the first one, of all attributes */
    Origin *origins;    /* of its OL's entries, by the run's count of trials */
    RuleBook book;      /* if it was asked for */
    RuleBook twin_book; /* with it, for the twin's read-out */
} TaskView;

typedef struct {
    Playback playback;
    RunStamp run;
    Scenario *scenario;
    Setup setup;
    int trial, present, epoch;
    TransferMode transfer;
    bool concepts; /* answers are being distilled for the others */
    bool twinned;
    int takes, scripted; /* as in a Session and a Version */
    bool unsaved;        /* the sheet is */
    bool measures_help;  /* not on data, and against the same learner alone */
    bool altered;        /* in a way that its tour was not written for */
    int task_count;
    Assessment training,
        by_rules[2]; /* with data; the latter as in series_assess, with the twin's */
    bool still_improving;
    Pool pool;
    Journal journal; /* sorted */
    /* Largest first, as shares of the twins' mistakes if help is measured. */
    Arrows arrows;
    Series series;
    Timeline timeline;
    Trace trace;
    int tour_step; /* or -1 */
    Text caption;
    TaskView tasks[];
} Snapshot;

/* Copies the rules of the tasks in `books`. */
Snapshot *snapshot_take(const Session *session, const Playback *playback, TaskSet books);

/* Accepts NULL. */
void snapshot_free(Snapshot *snapshot);

/* The share of its twin's mistakes that a task has saved. */
static inline double view_saving(const TaskView *view)
{
    return (double)(view->twin.mistakes - view->own.mistakes) / max_int(1, view->twin.mistakes);
}

/* Or that of another source. */
static inline const char *task_name(const Snapshot *snapshot, int task)
{
    return setup_source_name(&snapshot->setup, task);
}

/* What the twin is called: "alone", or a baseline's name. */
static inline const char *twin_name(const Snapshot *snapshot)
{
    return twin_names[snapshot->scenario->twin];
}

static inline bool task_has_list(const Snapshot *snapshot, int task)
{
    return scenario_learner(snapshot->scenario, task) == LEARNER_XOF;
}

/* How many tasks have an OL. */
static inline int snapshot_listing_tasks(const Snapshot *snapshot)
{
    int count = 0;
    for (int task = 0; task < snapshot->task_count; task++)
        count += task_has_list(snapshot, task);
    return count;
}

static inline bool snapshot_finished(const Snapshot *snapshot)
{
    return snapshot->trial >= snapshot->scenario->trials;
}

static inline bool snapshot_running(const Snapshot *snapshot)
{
    return !snapshot->playback.paused && !snapshot_finished(snapshot);
}

/* Whether what was worked out at that trial of that run is in this moment's past. */
static inline bool snapshot_follows(const Snapshot *snapshot, RunStamp run, int trial)
{
    return run == snapshot->run && trial <= snapshot->trial;
}

/* Where time axes end: at the run's end, or for a long run at a bound that doubles. */
int snapshot_horizon(const Snapshot *snapshot);

/* A task's answer. On data a 0 or 1 could be taken for a class's name. */
static inline const char *answer_name(const Snapshot *snapshot, bool answer)
{
    return snapshot->setup.split ? (answer ? "yes" : "no") : (answer ? "1" : "0");
}

#endif
