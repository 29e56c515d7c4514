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

#include "discover/answer.h"
#include "learner/multitask/setup.h"
#include "report/program/lines.h"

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
