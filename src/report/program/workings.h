/*
 * What the files of this folder share. The learners' formulas are imported into the program's store
 * as they are. leaves.c settles what each named leaf is, program.c makes lines of them, and terms.c
 * finds the arithmetic that lines have in common.
 */
#ifndef MXOF_REPORT_PROGRAM_WORKINGS_H
#define MXOF_REPORT_PROGRAM_WORKINGS_H

#include "learner/fragment/print.h"
#include "learner/multitask/extensions/teacher_set.h"
#include "report/program/lines.h"

enum { SAMPLED_BATCHES = 4 };

/* For each fragment of the store. No named leaf is literal 0, so that means "not yet". */
typedef struct {
    bool judged;     /* a learner's leaf: the next two are known */
    int task;        /* whose answer it is, or NO_TASK */
    bool opposite;   /* of that answer */
    Literal settled; /* what it becomes where it cannot be a task: a test, or a loose leaf */

    bool loose;  /* it is to be a part or spelled out, and is named as it would like to be */
    bool taught; /* a teacher's concept, which is never spelled out */
    int uses;
    Literal as_part;

    ProgramLine *line; /* that a leaf of the finished program stands for */
    Literal worded;    /* a test, with the names of terms in its text */
    int rank;          /* among the operands of a line, or 0 until it is known */
} LeafNote;

typedef struct {
    Literal given, settled; /* its answer, as it came and with its leaves settled */
    enum { UNSETTLED, SETTLING, SETTLED } progress;
    const char *name; /* as it was typed */
} TaskWork;

typedef struct Workings {
    Arena arena;
    const FormulaNames *names;
    const AttributeName *attribute_names;
    const TeacherSet *teachers;
    TaskWork *tasks;
    LeafNote *notes, spare_note;
    int note_capacity;
    BatchBits *values[SAMPLED_BATCHES];
    int sampled; /* the fragments that have values */
    int room;    /* for leaves that may yet be spelled out in the formula in hand */
} Workings;

/* It is good until the store grows. */
LeafNote *program_note(Program *program, int fragment);

/* These give literal 0 or "" once memory has run out, so that the work can go on to its end. */
Literal program_define(Program *program, const char *name, Literal definition);
const char *program_keep(Program *program, Text *text);

/* The formula with what `replace` gives for each of its named leaves. */
Literal program_rebuild(Program *program, Literal literal,
                        Literal (*replace)(Program *program, int leaf));

/* Whether they are proved equal on all inputs that can occur. Unless that is `likely`, two that are
 * constant on a sample are not worth the proof. */
bool program_same(Program *program, Literal a, Literal b, bool likely);

/* A learner's leaf as a task, a test or a loose leaf. */
Literal leaf_settle(Program *program, int leaf);
void task_settle(Program *program, int task);

/* Adds a part under the name, or under one like it if that is taken or is no name. */
ProgramLine *program_add_part(Program *program, const char *wanted, bool declared);
void program_add_reading(Program *program, ProgramLine *line, ProgramLine *read);

/* Whether a part of the scenario may lend its name. */
bool program_may_borrow(const Program *program, const NamedPart *part);

/* Makes parts of shared terms, and words the tests with them. */
void terms_share(Program *program);

#endif
