/*
 * What the tasks have learned, as one closed program: each name has one meaning and one line, and
 * no line depends on itself.
 *
 * A learner's named leaves keep the names that they were made with, which may have ceased to be
 * true: the task has changed since, or the name is a teacher's. So a leaf is shown as a task only
 * if it is that task's answer as a function, and as a test only if its text means the same here.
 * Any other is a part if two lines use it, and is otherwise spelled out.
 *
 * Call program_start, program_set_answer for the answers that are known, and program_write. Where
 * only CFs are to be shown, the first is enough. `store.failed` tells of any lack of memory.
 */
#ifndef MXOF_REPORT_PROGRAM_PROGRAM_H
#define MXOF_REPORT_PROGRAM_PROGRAM_H

#include "discover/answer/answer.h"
#include "learner/multitask/setup.h"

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

/* Until it has an answer, a task stands for its concept in the pool. The setup's text and teachers
 * must outlive the program, which is to be freed even after a failure. */
bool program_start(Program *program, const Setup *setup, const Pool *pool);
void program_set_answer(Program *program, int task, const Answer *answer);
bool program_write(Program *program);
void program_free(Program *program);

/* Shows any store's CFs in the program's names. One that is too large to spell out adds parts,
 * which no task uses. */
Notation program_notation(Program *program, Notation notation);

/* One CF, where no answers are at hand. */
void program_print_cf(Text *out, const Setup *setup, const Pool *pool, Notation notation,
                      int fragment);

/* The line that a leaf of the program's own store stands for, or NULL. */
const ProgramLine *program_line_of(const Program *program, int fragment);

#endif
