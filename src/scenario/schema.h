/* The keys of a scenario file. */
#ifndef MXOF_SCENARIO_SCHEMA_H
#define MXOF_SCENARIO_SCHEMA_H

#include "scenario/scenario.h"

/* An event as it is written, with its task by name. */
typedef struct {
    Event event;
    const char *task, *retire, *hint;
} EventEntry;

typedef struct {
    TourStep step;
    const char *task;
} TourEntry;

extern const Field scenario_fields[]; /* of Scenario */
extern const Field data_fields[];     /* of DataSpec */
extern const Field task_fields[];     /* of TaskSpec */
extern const Field event_fields[];    /* of EventEntry */
extern const Field tour_fields[];     /* of TourEntry */

/* Sets a plain key of the scenario for all tasks and the whole run, or else a parameter. */
bool scenario_set_key(Scenario *scenario, const char *key, const char *value, MxofError *error);

/* Whether the event's task goes under the key `task`. */
static inline bool event_names_task(const Event *event)
{
    return event->kind == EVENT_NOISE || event->kind >= EVENT_HINT;
}

#endif
