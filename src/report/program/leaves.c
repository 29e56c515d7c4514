/* What each of a learner's named leaves is, whatever it is called. */
#include <string.h>

#include "learner/fragment/formula.h"
#include "report/program/workings.h"

/* The store's own copy moves as the store grows. */
static const char *name_of(Program *program, int leaf)
{
    Text name = {0};
    text_add(&name, store_concept_name(&program->store, leaf));
    return program_keep(program, &name);
}

/* The test that its name is the text of, if that is what it means here. Otherwise 0. */
static Literal test_of(Program *program, int leaf, const char *name)
{
    FragmentStore *store = &program->store;
    MxofError error = {MXOF_OK, ""};
    const Literal test = name[name_length(name)]
                             ? formula_parse(store, program->workings->names, name, &error).literal
                             : NO_LITERAL;
    store->failed |= error.status == MXOF_FAILURE;
    return test != NO_LITERAL && leaf_is_test(store, literal_fragment(test)) &&
                   program_same(program, literal_of(leaf, false), test, true)
               ? test
               : 0;
}

static bool is_teachers_concept(const Program *program, int leaf)
{
    const TeacherSet *teachers = program->workings->teachers;
    const int id = teachers ? store_find(&teachers->store, &program->store, leaf) : NO_FRAGMENT;
    for (int i = 0; id != NO_FRAGMENT && i < teachers->count; i++)
        if (teachers->teachers[i].concept == id)
            return true;
    return false;
}

static bool match_task(Program *program, int leaf, int task, bool likely)
{
    const Literal answer = program->workings->tasks[task].given;
    for (int opposite = 0; opposite < 2 && answer != NO_LITERAL && !literal_is_constant(answer);
         opposite++) {
        if (!program_same(program, literal_of(leaf, opposite), answer, likely))
            continue;
        program_note(program, leaf)->task = task;
        program_note(program, leaf)->opposite = opposite;
        return true;
    }
    return false;
}

static int task_named(const Program *program, const char *name)
{
    for (int task = 0; task < program->task_count; task++)
        if (strcmp(program->workings->tasks[task].name, name) == 0)
            return task;
    return NO_TASK;
}

/* The scenario's part that is this function or its opposite, or NULL. */
static const NamedPart *declared_part(Program *program, Literal function, bool *opposite)
{
    const FormulaNames *names = program->workings->names;
    for (int i = 0; names && i < names->part_count; i++) {
        const NamedPart *part = &names->parts[i];
        if (part->literal == NO_LITERAL || literal_is_constant(part->literal) ||
            !program_may_borrow(program, part))
            continue;
        const Literal own = store_import_literal(&program->store, &names->store, part->literal);
        for (int flip = 0; flip < 2 && own != NO_LITERAL; flip++) {
            *opposite = flip;
            if (program_same(program, literal_flip_if(function, flip), own, false))
                return part;
        }
    }
    return NULL;
}

/* Loose leaves of one function are one. The mark before the name keeps them from all others, and is
 * an `=` if the name is the scenario's. */
static Literal make_loose(Program *program, const char *prefix, const char *name,
                          Literal definition)
{
    for (int id = program->store.attributes; id < program->store.count; id++)
        for (int flip = 0; flip < 2 && program_note(program, id)->loose; flip++)
            if (program_same(program, literal_of(id, flip), definition, false))
                return literal_of(id, flip);
    bool opposite = false;
    const NamedPart *part = declared_part(program, definition, &opposite);
    opposite &= part != NULL;
    Text marked = {0};
    text_printf(&marked, "%s%s%s", part ? "=" : "?", part ? "" : prefix, part ? part->name : name);
    const Literal leaf = program_define(program, program_keep(program, &marked),
                                        literal_flip_if(definition, opposite));
    program_note(program, literal_fragment(leaf))->loose = leaf != 0;
    return literal_flip_if(leaf, opposite);
}

static void judge(Program *program, int leaf)
{
    const char *name = name_of(program, leaf);
    const int namesake = task_named(program, name);
    Literal test = test_of(program, leaf, name);
    if (test && declared_part(program, test, &(bool){false}))
        test = make_loose(program, "", "", test);
    LeafNote *note = program_note(program, leaf);
    note->judged = true;
    note->task = NO_TASK;
    note->settled = test;
    if (test || (namesake != NO_TASK && match_task(program, leaf, namesake, true)) ||
        is_teachers_concept(program, leaf))
        return;
    for (int task = 0; task < program->task_count && !match_task(program, leaf, task, false);)
        task++;
}

static Literal settle_loose(Program *program, int leaf)
{
    const Literal definition =
        program_rebuild(program, *store_operands(&program->store, leaf), leaf_settle);
    /* A task within it may have come back to it. */
    if (program_note(program, leaf)->settled)
        return program_note(program, leaf)->settled;
    const char *name = name_of(program, leaf);
    const bool taught = is_teachers_concept(program, leaf);
    const Literal loose = make_loose(program,
                                     taught                                 ? "teacher_"
                                     : task_named(program, name) != NO_TASK ? "old_"
                                                                            : "",
                                     name, definition);
    program_note(program, literal_fragment(loose))->taught |= taught;
    return program_note(program, leaf)->settled = loose;
}

Literal leaf_settle(Program *program, int leaf)
{
    if (!program_note(program, leaf)->judged)
        judge(program, leaf);
    const LeafNote note = *program_note(program, leaf);
    const TaskWork *task = note.task == NO_TASK ? NULL : &program->workings->tasks[note.task];
    const LeafNote loose = *program_note(program, literal_fragment(note.settled));
    if (loose.taught && loose.as_part)
        return note.settled;
    /* To name a task while it is being settled would close a cycle. */
    if (!task || task->progress == SETTLING)
        return note.settled ? note.settled : settle_loose(program, leaf);
    task_settle(program, note.task);
    const Literal named =
        program_define(program, program->tasks[note.task].name, literal_of(leaf, note.opposite));
    program_note(program, literal_fragment(named))->line = &program->tasks[note.task];
    return literal_flip_if(named, note.opposite);
}

void task_settle(Program *program, int task)
{
    TaskWork *work = &program->workings->tasks[task];
    if (work->progress != UNSETTLED)
        return;
    work->progress = SETTLING;
    work->settled = program_rebuild(program, work->given, leaf_settle);
    work->progress = SETTLED;
}
