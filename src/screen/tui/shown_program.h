/* The one program that the screen shows, whose names every answer, rule and CF is written in. */
#ifndef MXOF_SCREEN_TUI_SHOWN_PROGRAM_H
#define MXOF_SCREEN_TUI_SHOWN_PROGRAM_H

#include "report/program/program.h"
#include "screen/live/findings.h"

/* All zeros is none. */
typedef struct {
    Program *program; /* NULL on data */
    TaskSet answered; /* the tasks whose answers are on view; the others stand for their concepts */
    uint64_t key;     /* of all that it was made from */
} ShownProgram;

/* Makes it again if anything in it has changed. */
void shown_program_follow(ShownProgram *shown, const Snapshot *snapshot, const Finder *answers);
void shown_program_free(ShownProgram *shown);

#endif
