/* A finished program, which program.h makes. */
#ifndef MXOF_REPORT_PROGRAM_LINES_H
#define MXOF_REPORT_PROGRAM_LINES_H

#include "base/task_set.h"
#include "learner/fragment/arithmetic.h"

typedef struct ProgramLine {
    const char *name;    /* as formulas spell it */
    const char *formula; /* NULL for a task that has no answer */
    Literal literal;     /* may be ALWAYS_0 or ALWAYS_1; NO_LITERAL for a number or no answer */
    int leaves;
    int task;                   /* NO_TASK for a part */
    struct ProgramLine **reads; /* the lines that its formula names, once each */
    int read_count;
    TaskSet used_by; /* of a part: the tasks that name it, or a part that is built on it */
} ProgramLine;

typedef struct {
    FragmentStore store; /* of the lines' literals, whose leaves all have true names */
    ProgramLine *tasks;
    int task_count;
    ProgramLine **parts; /* each after those that it reads */
    int part_count, part_capacity;
    struct Workings *workings;
} Program;

#endif
