/* The keys of a scenario file. */
#ifndef MXOF_SCENARIO_SCHEMA_H
#define MXOF_SCENARIO_SCHEMA_H

#include "scenario/scenario.h"

/* An event as it is written, with its task by name. */
typedef struct {
    Event event;
    const char *task, *retire;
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

/* A row that is known to be in the table. */
const Field *schema_field(const Field *table, const char *name);

#endif
