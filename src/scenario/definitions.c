#include "scenario/definitions.h"

#include "learner/fragment/formula.h"
#include "learner/fragment/shape.h"
#include "learner/problem/boolean.h"

/* A built-in problem as a formula. */
static void write_problem(Text *out, ProblemKind kind, int bits)
{
    FragmentStore store;
    Literal circuit = store_init(&store, bits) ? boolean_circuit(&store, kind, bits) : NO_LITERAL;
    /* What lies deeper could not be read. */
    for (int depth = 0; depth <= MAX_FORMULA_DEPTH + 1 && circuit != NO_LITERAL &&
                        store_reads_concepts(&store, literal_fragment(circuit));
         depth++)
        circuit = concepts_unfold(&store, circuit);
    /* A formula has no majority of one or two. */
    const int id = literal_fragment(circuit);
    if (circuit != NO_LITERAL && store.fragments[id].op == OP_MAJ && store.fragments[id].arity < 3)
        circuit = store_join(&store, OP_AND, store_operands(&store, id)[0],
                             store_operands(&store, id)[store.fragments[id].arity - 1]);
    if (circuit != NO_LITERAL)
        literal_print(out, (Notation){.store = &store}, circuit);
    out->failed |= circuit == NO_LITERAL;
    store_free(&store);
}

static const char *formula_of(Arena *arena, ProblemKind kind, int bits, const char *typed)
{
    if (kind >= PROBLEM_FORMULA)
        return typed;
    Text text = {0};
    write_problem(&text, kind, bits);
    return arena_take(arena, &text);
}

/* Other threads may be reading the old ones, so names are never changed in place. */
static FormulaNames *copy_names(Scenario *scenario, const FormulaNames *old)
{
    FormulaNames *names = arena_alloc(&scenario->arena, 1, sizeof *names);
    NamedTask *tasks =
        arena_alloc(&scenario->arena, (size_t)scenario->task_count + 1, sizeof *tasks);
    if (!names || !tasks)
        return NULL;
    if (old)
        *names = *old;
    for (int task = 0; task < min_int(names->task_count, scenario->task_count); task++)
        tasks[task] = names->tasks[task];
    names->tasks = tasks;
    names->task_count = scenario->task_count;
    names->tasks_last = scenario->old_names;
    return names;
}

bool scenario_define_tasks(Scenario *scenario, MxofError *error)
{
    if (!scenario->task_count || scenario->tasks[0].problem == PROBLEM_DATA)
        return true;
    FormulaNames *names = copy_names(scenario, scenario->formula_names);
    for (int i = 0; names && i < scenario->task_count; i++) {
        const TaskSpec *task = &scenario->tasks[i];
        names->tasks[i] = (NamedTask){
            task->name, formula_of(&scenario->arena, task->problem, task->bits, task->formula),
            task->output, task->bits, task->problem < PROBLEM_FORMULA};
    }
    if (scenario->arena.failed)
        return error_memory(error);
    scenario->formula_names = names;
    return true;
}

/* Checks a formula again if it names the task that has changed, and says whether it does. */
static bool recheck(const Event *change, const char *formula, int bits, bool *follows,
                    MxofError *error)
{
    Arena arena = {0};
    const Expression *tree = expression_parse(&arena, change->names, formula, &(int){0}, error);
    *follows = tree && task_set_has(tree->tasks, change->task);
    const bool ok = tree && (!*follows || formula_check_number(change->names, formula, bits,
                                                               &(int){0}, &(int){0}, error));
    arena_free(&arena);
    return ok;
}

static bool find_followers(const Scenario *scenario, Event *change, MxofError *error)
{
    bool ok = true;
    bool follows;
    change->followers = (TaskSet){{0}};
    for (int i = 0; ok && i < scenario->task_count; i++) {
        const TaskSpec *task = &scenario->tasks[i];
        const char *formula = change->names->tasks[i].formula;
        const bool typed = formula && !change->names->tasks[i].built_in;
        ok = !typed || recheck(change, formula, task->bits, &follows, error);
        if (ok && typed && follows)
            task_set_add(&change->followers, i);
        for (int hint = 0; ok && hint < task->hints.count; hint++)
            ok = recheck(change, task->hints.words[hint], task->bits, &follows, error);
    }
    for (const Event *event = scenario->events;
         ok && event < scenario->events + scenario->event_count; event++)
        ok = event->kind != EVENT_HINT ||
             recheck(change, event->formula, scenario->tasks[event->task].bits, &follows, error);
    return ok;
}

/* The trial of the first change after this one, or -1. */
static int next_change(const Scenario *scenario, int after)
{
    int next = -1;
    for (const Event *event = scenario->events; event < scenario->events + scenario->event_count;
         event++)
        if (event->kind == EVENT_PROBLEM && event->at > after && (next < 0 || event->at < next))
            next = event->at;
    return next;
}

/* The changes of one trial are made together, so that two tasks may trade places. */
static const FormulaNames *apply_changes(Scenario *scenario, const FormulaNames *before, int at)
{
    FormulaNames *names = copy_names(scenario, before);
    for (Event *event = scenario->events; names && event < scenario->events + scenario->event_count;
         event++) {
        if (event->kind != EVENT_PROBLEM || event->at != at)
            continue;
        NamedTask *task = &names->tasks[event->task];
        task->formula = formula_of(&scenario->arena, event->problem, task->bits, event->formula);
        task->output = 0;
        task->built_in = event->problem < PROBLEM_FORMULA;
        event->names = names;
    }
    return names;
}

bool scenario_link(Scenario *scenario, int *faulty, MxofError *error)
{
    if (!scenario_define_tasks(scenario, error))
        return false;
    const FormulaNames *names = scenario->formula_names;
    for (int at = next_change(scenario, -1); at >= 0; at = next_change(scenario, at)) {
        names = apply_changes(scenario, names, at);
        if (scenario->arena.failed)
            return error_memory(error);
        for (int i = scenario->event_count - 1; i >= 0; i--) {
            Event *event = &scenario->events[i];
            if (event->kind != EVENT_PROBLEM || event->at != at ||
                find_followers(scenario, event, error))
                continue;
            if (faulty)
                *faulty = i;
            return error->status == MXOF_BAD_INPUT && error_within(error, "from trial %d on", at);
        }
    }
    return true;
}
