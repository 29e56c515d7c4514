#include "scenario/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "base/utf8.h"
#include "base/words.h"

enum { MAX_TOTAL_POPULATION = 2000000 };

const char *const twin_names[] = {"alone", "xcs", "xcscfc", NULL};

Scenario *scenario_new(const char *path, MxofError *error)
{
    Scenario *scenario = calloc(1, sizeof *scenario);
    if (!scenario) {
        error_memory(error);
        return NULL;
    }
    scenario->path = arena_text(&scenario->arena, path);
    char title[MAX_TITLE + 1];
    utf8_defuse(title, sizeof title, file_base_name(path));
    scenario->title = arena_text(&scenario->arena, title);
    scenario->description = scenario->notices = "";
    scenario->owns_data = true;
    scenario->seed = 1;
    scenario->trials = 30000;
    scenario->pace = 500;
    scenario->data = (DataSpec){.holdout = 0.2F, .split_seed = 1, .thresholds = 10};
    scenario->transfer = TRANSFER_AUTO;
    if (!scenario->arena.failed)
        return scenario;
    error_memory(error);
    scenario_free(scenario);
    return NULL;
}

Scenario *scenario_borrow(const Scenario *original)
{
    Scenario *copy = malloc(sizeof *copy);
    if (!copy)
        return NULL;
    *copy = *original;
    copy->arena = (Arena){0};
    copy->owns_data = false;
    return copy;
}

void scenario_free(Scenario *scenario)
{
    if (!scenario)
        return;
    if (scenario->owns_data) {
        dataset_free(scenario->dataset);
        split_free(scenario->split);
        teacher_set_free(scenario->teacher_set);
        surveys_free(scenario->surveys);
        if (scenario->formula_names)
            store_free(&scenario->formula_names->store);
    }
    arena_free(&scenario->arena);
    free(scenario);
}

LearnerKind scenario_learner(const Scenario *scenario, int task)
{
    return task != NO_TASK && scenario->tasks[task].own_learner ? scenario->tasks[task].learner
                                                                : scenario->learner;
}

void scenario_fix_learner(Scenario *scenario, LearnerKind learner)
{
    scenario->learner = learner;
    for (int task = 0; task < scenario->task_count; task++)
        scenario->tasks[task].own_learner = false;
}

static Parameters parameters_for(const Scenario *scenario, int task, LearnerKind learner)
{
    Parameters parameters = parameters_default(scenario->recipe, learner);
    parameters_override(&parameters, &scenario->parameters);
    if (task != NO_TASK)
        parameters_override(&parameters, &scenario->tasks[task].parameters);
    return parameters;
}

Parameters scenario_parameters(const Scenario *scenario, int task)
{
    return parameters_for(scenario, task, scenario_learner(scenario, task));
}

bool scenario_set(Scenario *scenario, const char *assignment, MxofError *error)
{
    const Field *field;
    if (!field_assign(parameter_fields, "parameter", &scenario->parameters.values, assignment,
                      &scenario->arena, &field, error))
        return false;
    field_set_add(&scenario->parameters.given, parameter_fields, field);
    for (int task = 0; task < scenario->task_count; task++)
        field_set_remove(&scenario->tasks[task].parameters.given, parameter_fields, field);
    return true;
}

void scenario_fix_transfer(Scenario *scenario, TransferMode transfer)
{
    scenario->transfer = transfer;
    scenario->transfer_given = true;
    scenario->event_count = events_drop_transfer(scenario->events, scenario->event_count);
}

static int task_named(const Scenario *scenario, const char *name)
{
    for (int task = 0; task < scenario->task_count; task++)
        if (strcmp(scenario->tasks[task].name, name) == 0)
            return task;
    return NO_TASK;
}

int scenario_find_task(const Scenario *scenario, const char *name, MxofError *error)
{
    const int found = task_named(scenario, name);
    if (found != NO_TASK)
        return found;
    Suggestion suggestion = {.typed = name};
    for (int task = 0; task < scenario->task_count; task++)
        suggestion_consider(&suggestion, scenario->tasks[task].name);
    error_input(error, "there is no task '%.64s': %s", name, suggestion_advice(&suggestion));
    return NO_TASK;
}

static const char *invent_name(Scenario *scenario, const TaskSpec *task)
{
    char name[MAX_NAME];
    const int stem = snprintf(name, sizeof name, "%s%d", problem_short_name(task->problem),
                              task->problem == PROBLEM_ADDER ? task->bits / 2 - 1 : task->bits);
    for (int copy = 2; task_named(scenario, name) != NO_TASK; copy++)
        snprintf(name + stem, sizeof name - (size_t)stem, "-%d", copy);
    return arena_text(&scenario->arena, name);
}

bool scenario_add_task(Scenario *scenario, TaskSpec task, MxofError *error)
{
    if (scenario->task_count == MAX_TASKS)
        return error_input(error, "more tasks than the limit of %d", MAX_TASKS);
    if (scenario->task_count > 0 &&
        (task.problem == PROBLEM_DATA) != (scenario->tasks[0].problem == PROBLEM_DATA))
        return error_input(error, "tasks on data and Boolean problems cannot be mixed, since they "
                                  "read different attributes");
    if (!task.name)
        task.name = invent_name(scenario, &task);
    const size_t length = strlen(task.name);
    if (length == 0 || strchr(" \t\n", task.name[0]) || strchr(" \t\n", task.name[length - 1]) ||
        utf8_valid_length(task.name, length) < length)
        return error_input(error,
                           "a task's name must be UTF-8 with no space at either end, unlike '%s'",
                           task.name);
    if (task.formula && strlen(task.formula) > MAX_FORMULA)
        return error_input(error, "a formula is longer than the limit of %d bytes", MAX_FORMULA);
    if (task_named(scenario, task.name) != NO_TASK)
        return error_input(error, "two tasks are named '%s'; each needs its own name", task.name);
    if (task.problem != PROBLEM_DATA && !scenario->old_names &&
        !names_check_task(scenario->formula_names, task.name, task.formula, task.bits, error))
        return false;
    scenario->tasks[scenario->task_count++] = task;
    return true;
}

bool scenario_add_task_copy(Scenario *scenario, TaskSpec task, MxofError *error)
{
    /* Formulas that are there already may spell an input in this way. */
    const Meaning taken = names_find(scenario->formula_names, task.name ? task.name : "");
    if (taken.kind == MEANS_GROUP || (taken.kind == MEANS_INPUT && taken.index < task.bits))
        return error_input(error, "'%s' is the name of an input; choose another", task.name);
    task.formula = task.formula ? arena_text(&scenario->arena, task.formula) : NULL;
    task.name = task.name ? arena_text(&scenario->arena, task.name) : NULL;
    return scenario->arena.failed ? error_memory(error) : scenario_add_task(scenario, task, error);
}

int scenario_adding_event(const Scenario *scenario, int task)
{
    for (int i = 0; i < scenario->event_count; i++)
        if (scenario->events[i].kind == EVENT_ADD && scenario->events[i].task == task)
            return i;
    return -1;
}

bool scenario_add_event(Scenario *scenario, Event event, MxofError *error)
{
    if (scenario->event_count == MAX_EVENTS)
        return error_input(error, "more events than the limit of %d", MAX_EVENTS);
    scenario->events[scenario->event_count++] = event;
    return true;
}

int scenario_data_paths(Scenario *scenario, const char **paths[MAX_DATA_PATHS])
{
    int count = 0;
    for (int i = 0; i < scenario->task_count + 2; i++) {
        paths[count] = i > 1 ? &scenario->tasks[i - 2].file
                       : i   ? &scenario->data.test
                             : &scenario->data.file;
        count += *paths[count] != NULL;
    }
    return count;
}

WordList scenario_files(const char *paths[MAX_SCENARIO_FILES], const Scenario *scenario)
{
    const char *const own[] = {scenario->from_model ? NULL : scenario->path, scenario->data.file,
                               scenario->data.test};
    int count = 0;
    for (int i = 0; i < COUNT_OF(own) + scenario->task_count; i++) {
        paths[count] = i < COUNT_OF(own) ? own[i] : scenario->tasks[i - COUNT_OF(own)].file;
        count += paths[count] != NULL;
    }
    const WordList others = scenario->from_model ? scenario->origins : scenario->teachers;
    for (int i = 0; i < min_int(others.count, MAX_TASKS + scenario->from_model); i++)
        paths[count++] = others.words[i];
    return (WordList){paths, count};
}

bool scenario_check_size(const Scenario *scenario, MxofError *error)
{
    int total = 0;
    for (int task = 0; task < scenario->task_count; task++)
        total += scenario_parameters(scenario, task).population;
    return total <= MAX_TOTAL_POPULATION ||
           error_input(error, "the tasks' populations add up to %s, more than the limit of %s",
                       numeral_grouped(total).text, numeral_grouped(MAX_TOTAL_POPULATION).text);
}

bool scenario_shares_readout(const Scenario *scenario)
{
    const bool usual = scenario->recipe == RECIPE_FAST && scenario->learner == LEARNER_XOF;
    return scenario->split &&
           (scenario->readout == READOUT_AUTO ? usual : scenario->readout == READOUT_SHARED);
}

TransferMode scenario_usual_transfer(const Scenario *scenario)
{
    return scenario->recipe == RECIPE_FAST && !scenario->split ? TRANSFER_AUTO
                                                               : TRANSFER_RELATEDNESS;
}

bool scenario_learns_apart(const Scenario *scenario)
{
    bool apart = scenario->split && !scenario->split->multiclass && scenario->task_count > 1 &&
                 scenario->transfer == TRANSFER_OFF;
    for (int i = 0; i < scenario->event_count; i++)
        apart &= scenario->events[i].kind != EVENT_TRANSFER;
    return apart;
}

static ProblemSpec spec_of(const Scenario *scenario, int task)
{
    const TaskSpec *spec = &scenario->tasks[task];
    return (ProblemSpec){spec->problem,
                         spec->name,
                         spec->bits,
                         spec->formula,
                         scenario->formula_names,
                         spec->callback,
                         spec->context,
                         spec->output,
                         spec->output && !spec->formula ? scenario->table : NULL,
                         spec->problem == PROBLEM_DATA ? 0 : spec->examples,
                         spec->noise,
                         scenario->surveys};
}

bool scenario_problem(Problem *problem, const Scenario *scenario, int task, int64_t seed,
                      MxofError *error)
{
    const ProblemSpec spec = spec_of(scenario, task);
    return problem_init(problem, &spec, (DataSource){scenario->split, .task = task}, seed, error);
}

Setup scenario_setup(const Scenario *scenario)
{
    Setup setup = {scenario_parameters(scenario, NO_TASK).epoch,
                   scenario->transfer,
                   scenario->split,
                   scenario->attribute_names,
                   scenario->formula_names,
                   scenario->teacher_set,
                   scenario->concepts         ? CONCEPTS_ON
                   : scenario->concepts_given ? CONCEPTS_OFF
                                              : CONCEPTS_BY_MODE,
                   scenario->task_count,
                   scenario->event_count,
                   .events = {{0}}};
    for (int task = 0; task < scenario->task_count; task++)
        setup.tasks[task] = (TaskSetup){spec_of(scenario, task),
                                        scenario_learner(scenario, task),
                                        scenario_parameters(scenario, task),
                                        scenario->tasks[task].noise,
                                        scenario->tasks[task].starts_at,
                                        scenario->tasks[task].silent,
                                        .hints = scenario->tasks[task].hints};
    for (int task = 0; task < scenario->task_count; task++)
        setup.examples[task] = scenario->tasks[task].examples;
    setup.shared_readout = scenario_shares_readout(scenario);
    setup.apart = scenario_learns_apart(scenario) && scenario->split->lone[0];
    memcpy(setup.events, scenario->events, sizeof setup.events);
    return setup;
}

Setup scenario_twin_setup(const Scenario *scenario)
{
    Setup setup = scenario_setup(scenario);
    setup.transfer = TRANSFER_OFF;
    setup.concepts = CONCEPTS_OFF;
    setup.shared_readout &= scenario->twin == TWIN_ALONE;
    setup.event_count = events_drop_transfer(setup.events, setup.event_count);
    for (int task = 0; scenario->twin != TWIN_ALONE && task < setup.task_count; task++) {
        setup.tasks[task].learner = (LearnerKind)scenario->twin;
        setup.tasks[task].parameters = parameters_for(scenario, task, (LearnerKind)scenario->twin);
    }
    return setup;
}

System *scenario_start(const Scenario *scenario, int64_t seed, MxofError *error)
{
    const Setup setup = scenario_setup(scenario);
    return system_new(&setup, seed, error);
}

void task_describe(Text *out, const TaskSpec *task)
{
    if (task->problem == PROBLEM_DATA) {
        text_add(out, task->target);
        for (int i = 0; i < task->classes.count; i++)
            text_printf(out, "%s%s", i ? " or " : " is ", task->classes.words[i]);
        return;
    }
    if (task->output)
        text_printf(out, task->formula ? "bit %d of " : "output %d of ",
                    task->output - !!task->formula);
    for (const char *at = task->fed       ? "fed by a program"
                          : task->formula ? task->formula
                          : task->output  ? "the table"
                                          : problem_names[task->problem];
         *at; at++)
        text_add_bytes(out, *at == '\n' || *at == '\t' ? " " : at, 1);
    text_printf(out, ", %d bit%s", task->bits, plural(task->bits));
}
