#include "report/program/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "learner/problem/domain.h"
#include "report/program/workings.h"

/* The most leaves that spelling out may bring a line to, and add for a leaf of any other CF. */
enum { LINE_ROOM = 512, LEAF_ROOM = 48 };

static bool is_taken(const Program *program, const char *name)
{
    for (int task = 0; task < program->task_count; task++)
        if (words_equal(program->workings->tasks[task].name, name) ||
            (program->tasks[task].name && words_equal(program->tasks[task].name, name)))
            return true;
    for (int i = 0; i < program->part_count; i++)
        if (words_equal(program->parts[i]->name, name))
            return true;
    return false;
}

bool program_may_borrow(const Program *program, const NamedPart *part)
{
    for (int task = 0; task < program->task_count; task++)
        if (strcmp(program->workings->tasks[task].name, part->name) == 0)
            return false;
    return true;
}

/* A stem that says nothing always gets a number. */
static const char *fresh_name(Program *program, const char *stem)
{
    MxofError error;
    if (!names_check_new(NULL, stem, &error) || strlen(stem) > MAX_NAME - 8 ||
        !strcmp(stem, "wire"))
        stem = "piece";
    const bool numbered = !strcmp(stem, "piece") || !strcmp(stem, "term");
    char name[MAX_NAME + 16];
    for (int copy = 1;; copy++) {
        snprintf(name, sizeof name, numbered ? "%s%d" : copy > 1 ? "%s_%d" : "%s", stem, copy);
        if (!is_taken(program, name) && names_check_unused(program->workings->names, name, &error))
            return arena_text(&program->workings->arena, name);
    }
}

/* In an old model a task may have the name of an input. */
static const char *line_name(Program *program, const char *typed)
{
    FormulaNames inputs = program->workings->names ? *program->workings->names : (FormulaNames){0};
    inputs.part_count = 0;
    const bool distinct =
        !inputs.tasks_last ||
        names_check_task(&inputs, typed, NULL, program->store.attributes, &(MxofError){0});
    Text name = {0};
    if (distinct)
        name_print(&name, typed);
    else
        text_printf(&name, "task_%s", typed);
    const char *kept = program_keep(program, &name);
    return distinct ? kept : fresh_name(program, kept);
}

bool program_start(Program *program, const Setup *setup, const Pool *pool)
{
    const FormulaNames *names = setup->formula_names;
    *program = (Program){.workings = calloc(1, sizeof *program->workings)};
    Workings *work = program->workings;
    if (work) {
        work->names = names;
        work->attribute_names = setup->names;
        work->teachers = setup->teacher_set;
        work->tasks = arena_alloc(&work->arena, (size_t)setup->task_count, sizeof *work->tasks);
        program->tasks = arena_alloc(&work->arena, (size_t)setup->task_count, sizeof(ProgramLine));
    }
    if (!work || work->arena.failed ||
        !store_init(&program->store, domain_attributes(names, pool->store.attributes))) {
        program->store.failed = true;
        return false;
    }
    program->task_count = setup->task_count;
    for (int task = 0; task < setup->task_count; task++) {
        const int concept = pool->lists[task].concept;
        work->tasks[task].name = setup_task_name(setup, task);
        work->tasks[task].given =
            concept == NO_FRAGMENT ? NO_LITERAL
                                   : store_import_literal(&program->store, &pool->store,
                                                          *store_operands(&pool->store, concept));
    }
    for (int task = 0; task < setup->task_count; task++)
        program->tasks[task] = (ProgramLine){line_name(program, work->tasks[task].name),
                                             .literal = NO_LITERAL, .task = task};
    return !program->store.failed;
}

void program_set_answer(Program *program, int task, const Answer *answer)
{
    const Formula *formula = &answer->formula;
    program->workings->tasks[task].given =
        formula->literal != NO_LITERAL
            ? store_import_literal(&program->store, &answer->store, formula->literal)
        : formula->constant ? ALWAYS_1
                            : ALWAYS_0;
}

ProgramLine *program_add_part(Program *program, const char *wanted, bool declared)
{
    ProgramLine *part = arena_alloc(&program->workings->arena, 1, sizeof *part);
    if (!part || !memory_reserve(&program->parts, sizeof(ProgramLine *), &program->part_capacity,
                                 program->part_count + 1)) {
        program->store.failed = true;
        return NULL;
    }
    for (int i = 0; declared && i < program->part_count; i++)
        declared = strcmp(program->parts[i]->name, wanted) != 0;
    *part = (ProgramLine){declared ? arena_text(&program->workings->arena, wanted)
                                   : fresh_name(program, wanted),
                          "", NO_LITERAL, .task = NO_TASK};
    program->store.failed |= program->workings->arena.failed;
    return program->parts[program->part_count++] = part;
}

void program_add_reading(Program *program, ProgramLine *line, ProgramLine *read)
{
    for (int i = 0; i < line->read_count; i++)
        if (line->reads[i] == read)
            return;
    ProgramLine **more =
        arena_alloc(&program->workings->arena, (size_t)line->read_count + 1, sizeof(ProgramLine *));
    program->store.failed |= !more;
    if (!more)
        return;
    for (int i = 0; i < line->read_count; i++)
        more[i] = line->reads[i];
    more[line->read_count++] = read;
    line->reads = more;
}

const ProgramLine *program_line_of(const Program *program, int fragment)
{
    return fragment < program->workings->note_capacity ? program->workings->notes[fragment].line
                                                       : NULL;
}

static void list_readings(Program *program, ProgramLine *line, int id)
{
    const FragmentStore *store = &program->store;
    if (program_note(program, id)->line)
        program_add_reading(program, line, program_note(program, id)->line);
    for (int i = 0; !store_is_leaf(store, id) && i < store->fragments[id].arity; i++)
        list_readings(program, line, literal_fragment(store_operands(store, id)[i]));
}

static Literal as_worded(void *context, const FragmentStore **store, Literal leaf)
{
    (void)store;
    const Literal worded = program_note(context, literal_fragment(leaf))->worded;
    return worded ? literal_flip_if(worded, literal_negated(leaf)) : leaf;
}

/* Tasks come first, as they stand in the scenario, and the rest by the first input that they read.
 */
static int rank_of(void *context, int id)
{
    Program *program = context;
    const FragmentStore *store = &program->store;
    const LeafNote *note = program_note(program, id);
    if (id < store->attributes)
        return 1 + MAX_TASKS + id;
    if (note->line && note->line->task != NO_TASK)
        return 1 + note->line->task;
    if (note->rank)
        return note->rank;
    int rank = INT32_MAX;
    for (int i = 0; i < store->fragments[id].arity; i++)
        rank = min_int(rank, rank_of(program, literal_fragment(store_operands(store, id)[i])));
    return program_note(program, id)->rank = rank;
}

static void print_line(Program *program, ProgramLine *line)
{
    Text text = {0};
    if (line->literal == NO_LITERAL || program->store.failed)
        return;
    if (literal_is_constant(line->literal)) {
        line->formula = line->literal == ALWAYS_1 ? "1" : "0";
        return;
    }
    list_readings(program, line, literal_fragment(line->literal));
    literal_print(&text,
                  (Notation){&program->store, program->workings->attribute_names, NULL,
                             .leaves = {as_worded, program, rank_of}},
                  line->literal);
    line->formula = program_keep(program, &text);
    line->leaves = program->store.fragments[literal_fragment(line->literal)].leaves;
}

static Literal count_use(Program *program, int leaf)
{
    LeafNote *note = program_note(program, leaf);
    if (note->loose && note->uses++ == 0)
        program_rebuild(program, *store_operands(&program->store, leaf), count_use);
    return literal_of(leaf, false);
}

static Literal place_leaf(Program *program, int leaf);

static Literal place_formula(Program *program, Literal settled, int room)
{
    const int outer_room = program->workings->room;
    const bool plain = settled == NO_LITERAL || literal_is_constant(settled);
    program->workings->room =
        plain ? 0 : room - program->store.fragments[literal_fragment(settled)].leaves;
    const Literal placed = program_rebuild(program, settled, place_leaf);
    program->workings->room = outer_room;
    return placed;
}

static void place_task(Program *program, ProgramLine *line)
{
    if (line->literal == NO_LITERAL)
        line->literal =
            place_formula(program, program->workings->tasks[line->task].settled, LINE_ROOM);
}

static Literal leaf_of_line(Program *program, ProgramLine *line)
{
    const Literal named = program_define(program, line->name, line->literal);
    program_note(program, literal_fragment(named))->line = line;
    return named;
}

/* Spells a loose leaf out, or gives it a line. */
static Literal place_leaf(Program *program, int leaf)
{
    const LeafNote note = *program_note(program, leaf);
    if (note.line && note.line->task != NO_TASK) {
        place_task(program, note.line);
        return leaf_of_line(program, note.line);
    }
    if (!note.loose || note.as_part)
        return note.loose ? note.as_part : literal_of(leaf, false);
    const FragmentStore *store = &program->store;
    const Literal definition = *store_operands(store, leaf);
    const int inner = literal_fragment(definition);
    const int added = store->fragments[inner].leaves - 1;
    const bool mere_alias = !added && !leaf_is_test(store, inner);
    if (!note.taught && (mere_alias || note.uses < 2) &&
        added <= max_int(0, program->workings->room)) {
        program->workings->room -= added;
        /* What an alias stands for is used as often as it is. */
        program_note(program, inner)->uses += mere_alias ? max_int(0, note.uses - 1) : 0;
        return program_rebuild(program, definition, place_leaf);
    }
    const Literal placed = place_formula(program, definition, LINE_ROOM);
    const char *marked = store_concept_name(store, leaf);
    ProgramLine *part = program_add_part(program, marked + 1, *marked == '=');
    if (!part)
        return 0;
    part->literal = placed;
    print_line(program, part);
    const Literal named = leaf_of_line(program, part);
    return program_note(program, leaf)->as_part = named;
}

/* Lists each part, when it is first met, after those that it reads. */
static void mark_users(Program *program, const ProgramLine *line, int task)
{
    for (int i = 0; i < line->read_count; i++) {
        ProgramLine *read = line->reads[i];
        if (read->task != NO_TASK || task_set_has(read->used_by, task))
            continue;
        const bool first = task_set_is_empty(read->used_by);
        task_set_add(&read->used_by, task);
        mark_users(program, read, task);
        if (first)
            program->parts[program->part_count++] = read;
    }
}

bool program_write(Program *program)
{
    const TaskWork *tasks = program->workings->tasks;
    /* From the last, so that of two tasks that name each other, the earlier is spelled out. */
    for (int task = program->task_count - 1; task >= 0; task--)
        task_settle(program, task);
    for (int task = 0; task < program->task_count; task++)
        program_rebuild(program, tasks[task].settled, count_use);
    for (int task = 0; task < program->task_count; task++)
        place_task(program, &program->tasks[task]);
    if (!program->store.failed)
        terms_share(program);
    for (int i = 0; i < program->part_count; i++)
        print_line(program, program->parts[i]);
    for (int task = 0; task < program->task_count; task++)
        print_line(program, &program->tasks[task]);
    if (program->store.failed)
        return false;
    program->part_count = 0;
    for (int task = 0; task < program->task_count; task++)
        mark_users(program, &program->tasks[task], task);
    /* A part may have cancelled out, and then has no line. */
    for (LeafNote *note = program->workings->notes;
         note && note < program->workings->notes + program->workings->note_capacity; note++)
        if (note->as_part &&
            task_set_is_empty(program_line_of(program, literal_fragment(note->as_part))->used_by))
            note->as_part = 0;
    return true;
}

void program_free(Program *program)
{
    Workings *work = program->workings;
    if (work) {
        for (int b = 0; b < SAMPLED_BATCHES; b++)
            free(work->values[b]);
        free(work->notes);
        arena_free(&work->arena);
    }
    free(work);
    free(program->parts);
    store_free(&program->store);
    *program = (Program){0};
}

static Literal resolve(void *context, const FragmentStore **store, Literal leaf)
{
    Program *program = context;
    if (*store == &program->store || program->store.failed)
        return leaf;
    const Literal own = store_import_literal(&program->store, *store, leaf);
    const ProgramLine *line =
        own == NO_LITERAL ? NULL : program_line_of(program, literal_fragment(own));
    const Literal shown =
        line && (line->task != NO_TASK || !task_set_is_empty(line->used_by))
            ? own
            : place_formula(program, program_rebuild(program, own, leaf_settle), LEAF_ROOM);
    if (program->store.failed)
        memory_note_refusal();
    if (own == NO_LITERAL || program->store.failed)
        return leaf;
    *store = &program->store;
    return shown;
}

Notation program_notation(Program *program, Notation notation)
{
    notation.leaves = (LeafNaming){resolve, program, NULL};
    return notation;
}

void program_print_cf(Text *out, const Setup *setup, const Pool *pool, Notation notation,
                      int fragment)
{
    Program program = {0};
    if (store_reads_concepts(notation.store, fragment) && program_start(&program, setup, pool))
        notation = program_notation(&program, notation);
    fragment_print(out, notation, fragment);
    out->failed |= program.store.failed;
    program_free(&program);
}
